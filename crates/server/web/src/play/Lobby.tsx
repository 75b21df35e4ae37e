// Choosing a game. The defaults start one in a click.

import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Catalog, Entry, Game, Line, Page, Setup, Side } from "../api/types";
import { Board } from "../board/Board";
import { TowersGuide } from "../board/TowersBoard";
import { useAnswer, useRemembered } from "../hooks";
import { isUnfinished, playersText } from "../library/Library";
import { Choice, Select, Switch } from "../parts/controls";
import { Problem, report } from "../parts/Problem";
import { Stage } from "../parts/Stage";
import { t } from "../preferences";
import { go, link, setupLink, setupOf } from "../routes";
import { decimal, gameName, rulesName, sideName } from "../words";
import { ArmyPicker } from "./ArmyPicker";

const DEFAULTS = {
  kind: "chess" as "chess" | "essence" | "towers",
  side: "first" as Side | "random",
  player: "Ensemble",
  level: 6,
  playouts: 200,
  rules: "Standard",
  chess960: false,
  armies: "CRRR/CBBB",
  clock: "",
};
type Terms = typeof DEFAULTS;

const CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0"];
const PLAYOUTS = [20, 200, 2000, 20000];
const FULL_STRENGTH = 20;
/** Shows more of the game than its empty board would. */
const TOWERS_SAMPLE = "01200/12410/01230/00110/10000 b4,c3 d4,b2 1";

const about = (player: string) =>
  ({
    Ensemble: t("Searches with a neural network.", "Calcula com uma rede neural."),
    Basic: t("Searches with rules of thumb.", "Calcula com regras práticas."),
    MonteCarlo: t(
      "Plays random games after each move, and shows you their means.",
      "Joga partidas aleatórias após cada lance e mostra as médias.",
    ),
    Mcts: t(
      "Grows a tree from random games, and shows you its values.",
      "Monta uma árvore com partidas aleatórias e mostra os valores.",
    ),
    Minimax2: t(
      "Looks two turns ahead, like a typical tournament entry.",
      "Olha dois turnos à frente, como um robô típico do torneio.",
    ),
  })[player];

function aboutGame({ game, armies }: Setup) {
  if (game === "towers") {
    return t(
      "Build towers, and be the first to climb.",
      "Construa torres e seja o primeiro a subir.",
    );
  }
  return armies
    ? t(
        "Each side gives its pawns, knights, bishops and rooks an essence, which changes how they move. Red pieces wear a triangle, and Blue ones a circle.",
        "Cada lado dá a seus peões, cavalos, bispos e torres uma essência, que muda o modo de andar. As peças vermelhas levam um triângulo; as azuis, um círculo.",
      )
    : t(
        "Drag, click or type your moves. Level 0 suits a beginner, and level 20 holds nothing back.",
        "Arraste, clique ou digite seus lances. O nível 0 serve para iniciantes; o 20 joga com toda a força.",
      );
}

function setupFor({ kind, rules, chess960, armies }: Terms, { pieces }: Catalog): Setup {
  if (kind === "towers") return { game: "towers" };
  return { game: "chess", rules, chess960, pieces, armies: kind === "essence" ? armies : null };
}

export function Lobby({ query, catalog }: { query: URLSearchParams; catalog: Catalog }) {
  const [terms, setTerms] = useRemembered("terms", DEFAULTS);
  const [isStarting, setStarting] = useState(false);
  const change = (part: Partial<Terms>) => setTerms({ ...terms, ...part });
  const isGiven = query.has("position");
  const setup = isGiven ? setupOf(query, catalog) : setupFor(terms, catalog);
  const players = catalog[setup.game];
  const player = players.includes(terms.player) ? terms.player : (players[0] ?? "");
  const hasLevels = player === "Ensemble" || player === "Basic";
  const sample = setup.game === "towers" ? { position: TOWERS_SAMPLE, ...setup } : setup;
  const preview = useAnswer<Line>("line", { body: { setup: sample } });
  const frame = preview.data?.frames[0];
  const viewer = terms.side === "second" ? "second" : "first";

  const start = async (event: Event) => {
    event.preventDefault();
    const [minutes = 0, seconds = 0] = terms.clock.split("+").map(Number);
    setStarting(true);
    await post<Game>("games", {
      setup: setup.chess960 ? (preview.fresh?.setup ?? setup) : setup,
      side: terms.side === "random" ? null : terms.side,
      opponent: { player, level: terms.level, playouts: terms.playouts },
      clock: minutes ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 } : null,
    }).then((game) => go(link(["play", game.id])), report);
    setStarting(false);
  };

  const board =
    terms.kind === "essence" && !isGiven ? (
      <ArmyPicker
        catalog={catalog}
        armies={terms.armies}
        onChange={(armies) => change({ armies })}
      />
    ) : (
      preview.data && frame && <Board setup={preview.data.setup} frame={frame} viewer={viewer} />
    );
  const aside = (
    <>
      <Unfinished />
      <section class="card">
        <h2>{gameName(setup)}</h2>
        <p>{aboutGame(setup)}</p>
        <a href={setupLink("analyse", setup)}>
          {t("Open the analysis board", "Abrir o tabuleiro de análise")}
        </a>
      </section>
      {setup.game === "towers" && <TowersGuide />}
    </>
  );
  return (
    <div class="lobby">
      <Stage game={setup.game} board={board} viewer={viewer} aside={aside}>
        <form onSubmit={start}>
          <h1>
            {isGiven ? t("Play from here", "Jogar a partir daqui") : t("New game", "Nova partida")}
          </h1>
          {!isGiven && (
            <Choice
              label={t("Game", "Jogo")}
              value={terms.kind}
              options={[
                ["chess", gameName({ game: "chess" })],
                ["essence", t("Essences", "Essências")],
                ["towers", gameName({ game: "towers" })],
              ]}
              onChange={(kind) => change({ kind })}
            />
          )}
          <Choice
            label={t("Your side", "Seu lado")}
            value={terms.side}
            options={[
              ["first", sideName(setup.game, "first")],
              ["random", t("Random", "Sorteio")],
              ["second", sideName(setup.game, "second")],
            ]}
            onChange={(side) => change({ side })}
          />
          <div>
            <Select
              label={t("Opponent", "Adversário")}
              value={player}
              options={players.map((name) => [name, name])}
              onChange={(player) => change({ player })}
            />
            <small>{about(player)}</small>
          </div>
          {hasLevels && (
            <label class="field">
              <span>
                {t("Level", "Nível")} <b>{terms.level}</b> / {FULL_STRENGTH}
              </span>
              <input
                type="range"
                max={FULL_STRENGTH}
                value={terms.level}
                onInput={(event) => change({ level: event.currentTarget.valueAsNumber })}
              />
            </label>
          )}
          {player === "MonteCarlo" && (
            <Choice
              label={t("Random games for each move", "Partidas aleatórias por lance")}
              value={terms.playouts}
              options={PLAYOUTS.map((count) => [count, decimal(count)])}
              onChange={(playouts) => change({ playouts })}
            />
          )}
          <div class="columns">
            <Select
              label={t("Clock (min + s)", "Relógio (min + s)")}
              value={terms.clock}
              options={["", ...CLOCKS].map((clock) => [clock, clock || t("None", "Sem relógio")])}
              onChange={(clock) => change({ clock })}
            />
            {setup.game === "chess" && !isGiven && (
              <Select
                label={t("Rules", "Regras")}
                value={terms.rules}
                options={catalog.rules.map((name) => [name, rulesName(name)])}
                onChange={(rules) => change({ rules })}
              />
            )}
          </div>
          {setup.game === "chess" && !isGiven && (
            <Switch
              label="Chess960"
              on={terms.chess960}
              onChange={(on) => change({ chess960: on })}
            />
          )}
          <Problem error={preview.error} />
          <button type="submit" class="primary large" disabled={isStarting}>
            {t("Play", "Jogar")}
          </button>
        </form>
      </Stage>
    </div>
  );
}

function Unfinished() {
  const SHOWN = 5;
  const games = useAnswer<Page<Entry>>("games").data?.games.filter(isUnfinished) ?? [];
  if (games.length === 0) return null;
  return (
    <section class="card">
      <h2>{t("Go on playing", "Continue jogando")}</h2>
      {games.slice(0, SHOWN).map((entry) => (
        <a key={entry.id} class="row" href={link(["play", entry.id])}>
          <span class="grow">
            <b>{playersText(entry)}</b>
            <small>{gameName(entry.heading)}</small>
          </span>
        </a>
      ))}
    </section>
  );
}
