// Choosing a game. The defaults start one in a click.

import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Catalog, Setup, Side } from "../api/types";
import { Board } from "../board/Board";
import { usePieceFile } from "../board/essences";
import { TowersGuide } from "../board/TowersBoard";
import { useAnswer, useRemembered } from "../hooks";
import { Choice, Select, Switch } from "../parts/controls";
import { Problem, report } from "../parts/Problem";
import { Stage } from "../parts/Stage";
import { t } from "../preferences";
import { go, link, setupLink, setupOf } from "../routes";
import { decimal, gameName, lookUp, rulesName, sideName } from "../words";
import { ArmyPicker, among } from "./ArmyPicker";
import { PieceEditor } from "./PieceEditor";
import { RatingSlider } from "./Rating";
import { Unfinished } from "./Unfinished";

const DEFAULTS = {
  kind: "chess" as "chess" | "essence" | "towers",
  side: "first" as Side | "random",
  player: "Rated",
  rating: 1500,
  level: 6,
  playouts: 200,
  rules: "Standard",
  chess960: false,
  armies: "CRRR/CBBB",
  clock: "",
};
type Terms = typeof DEFAULTS;

const RATED_CHESS: Partial<Terms> = {
  kind: "chess",
  rules: "Standard",
  chess960: false,
  player: "Rated",
};
const CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0"];
const PLAYOUTS = [20, 200, 2000, 20000];
const FULL_STRENGTH = 20;
/** Shows more of the game than its empty board would. */
const TOWERS_SAMPLE = "01200/12410/01230/00110/10000 b4,c3 d4,b2 1";

function aboutGame({ game, armies }: Setup) {
  if (game === "towers") {
    return t.aboutTowers;
  }
  return armies ? t.aboutEssences : t.aboutChess;
}

function setupFor({ kind, rules, chess960 }: Terms, armies: string, pieces = ""): Setup {
  if (kind === "towers") return { game: "towers" };
  if (kind === "chess") return { game: "chess", rules, chess960 };
  return { game: "chess", rules, chess960, armies, pieces: pieces.trim() ? pieces : null };
}

/** The rated player comes first, where people's games have taught it. */
function playersFor({ game, armies, rules }: Setup, catalog: Catalog) {
  const others = catalog[game].filter((name) => name !== "Rated");
  const isOrthodox = game === "chess" && !armies && (rules ?? "Standard") === "Standard";
  return isOrthodox ? ["Rated", ...others] : others;
}

export function Lobby({ query, catalog }: { query: URLSearchParams; catalog: Catalog }) {
  const [remembered, setTerms] = useRemembered("terms", DEFAULTS);
  // A link can ask for a game against one rating. It holds until something else is chosen.
  const [linked, setLinked] = useState<Partial<Terms>>(query.has("rating") ? RATED_CHESS : {});
  const terms = { ...DEFAULTS, ...remembered, ...linked };
  const own = useAnswer("GET /api/rating", {}).data;
  const [picked, setPicked] = useState(Number(query.get("rating")) || undefined);
  const rating = picked ?? (own?.games ? own.suggestion : terms.rating);
  const [isStarting, setStarting] = useState(false);
  const change = (part: Partial<Terms>) => {
    setTerms({ ...terms, ...part });
    setLinked({});
  };
  const isGiven = query.has("position");
  // Each file that the server is started with has edits of its own.
  const [pieces, setPieces] = useRemembered(`pieces${catalog.pieces ?? ""}`, catalog.pieces ?? "");
  const file = usePieceFile(pieces);
  const essences = file.data?.essences ?? catalog.essences;
  const armies = among(essences, terms.armies);
  const picksArmies = terms.kind === "essence" && !isGiven;
  const setup = isGiven ? setupOf(query, catalog) : setupFor(terms, armies, file.data?.text);
  const players = playersFor(setup, catalog);
  const player = players.includes(terms.player) ? terms.player : (players[0] ?? "");
  const hasLevels = player === "Ensemble" || player === "Basic";
  const sample = setup.game === "towers" ? { position: TOWERS_SAMPLE, ...setup } : setup;
  const preview = useAnswer("POST /api/line", { body: { setup: sample } });
  const frame = preview.data?.frames[0];
  const viewer = terms.side === "second" ? "second" : "first";

  const start = async (event: Event) => {
    event.preventDefault();
    const [minutes = 0, seconds = 0] = terms.clock.split("+").map(Number);
    setStarting(true);
    const body = {
      setup: setup.chess960 ? (preview.fresh?.setup ?? setup) : setup,
      side: terms.side === "random" ? null : terms.side,
      opponent: {
        player,
        rating: player === "Rated" ? rating : null,
        level: terms.level,
        playouts: terms.playouts,
      },
      clock: minutes ? { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 } : null,
    };
    await ask("POST /api/games", { body }).then((game) => go(link(["play", game.id])), report);
    setStarting(false);
  };

  const board = picksArmies ? (
    <ArmyPicker essences={essences} armies={armies} onChange={(armies) => change({ armies })} />
  ) : (
    preview.data && frame && <Board setup={preview.data.setup} frame={frame} viewer={viewer} />
  );
  const aside = (
    <>
      {picksArmies && (
        <PieceEditor text={pieces} error={file.error} setup={setup} onChange={setPieces} />
      )}
      <Unfinished />
      <section class="card">
        <h2>{gameName(setup)}</h2>
        <p>{aboutGame(setup)}</p>
        <a href={setupLink("analyse", setup)}>{t.openAnalysis}</a>
      </section>
      {setup.game === "towers" && <TowersGuide />}
    </>
  );
  return (
    <div class="lobby">
      <Stage game={setup.game} board={board} viewer={viewer} aside={aside}>
        <form onSubmit={start}>
          <h1>{isGiven ? t.playFromHere : t.newGame}</h1>
          {!isGiven && (
            <Choice
              label={t.game}
              value={terms.kind}
              options={[
                ["chess", gameName({ game: "chess" })],
                ["essence", t.essencesTab],
                ["towers", gameName({ game: "towers" })],
              ]}
              onChange={(kind) => change({ kind })}
            />
          )}
          <Choice
            label={t.yourSide}
            value={terms.side}
            options={[
              ["first", sideName(setup.game, "first")],
              ["random", t.randomSide],
              ["second", sideName(setup.game, "second")],
            ]}
            onChange={(side) => change({ side })}
          />
          <div>
            <Select
              label={t.opponent}
              value={player}
              options={players.map((name) => [name, name === "Rated" ? t.ratedPlayer : name])}
              onChange={(player) => change({ player })}
            />
            <small>{lookUp(t.players, player)}</small>
          </div>
          {player === "Rated" && (
            <RatingSlider
              value={rating}
              own={own}
              onChange={(rating) => {
                setPicked(rating);
                change({ rating });
              }}
            />
          )}
          {hasLevels && (
            <label class="field">
              <span>
                {t.level} <b>{terms.level}</b> / {FULL_STRENGTH}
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
              label={t.playouts}
              value={terms.playouts}
              options={PLAYOUTS.map((count) => [count, decimal(count)])}
              onChange={(playouts) => change({ playouts })}
            />
          )}
          <div class="columns">
            <Select
              label={t.clockWithUnits}
              value={terms.clock}
              options={["", ...CLOCKS].map((clock) => [clock, clock || t.noClock])}
              onChange={(clock) => change({ clock })}
            />
            {setup.game === "chess" && !isGiven && (
              <Select
                label={t.rules}
                value={terms.rules}
                options={catalog.rules.map((name) => [name, rulesName(name)])}
                onChange={(rules) => change({ rules })}
              />
            )}
          </div>
          {setup.game === "chess" && !isGiven && (
            <Switch
              label={t.chess960}
              on={terms.chess960}
              onChange={(on) => change({ chess960: on })}
            />
          )}
          <Problem error={preview.error} />
          <button
            type="submit"
            class="primary large"
            disabled={isStarting || (picksArmies && !file.fresh)}
          >
            {t.play}
          </button>
        </form>
      </Stage>
    </div>
  );
}
