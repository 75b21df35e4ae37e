// Playing against the engine.

import { useEffect, useState } from "preact/hooks";
import { ask, stream } from "../api/client";
import type { Catalog, Game, Move, Play, Side } from "../api/types";
import { type Arrow, Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { TowersGuide } from "../board/TowersBoard";
import { useRemembered, useTask } from "../hooks";
import { Facts, MoveBox } from "../parts/controls";
import { Icon, IconButton } from "../parts/Icon";
import { MoveList } from "../parts/MoveList";
import { Pending, report } from "../parts/Problem";
import { Result, Stage, Stepper } from "../parts/Stage";
import { t } from "../preferences";
import { go, link, redirect } from "../routes";
import { ofSide, other } from "../sides";
import { frameAt } from "../tree";
import { gameName, moveText, opponentName, rulesName } from "../words";
import { Candidates, candidateArrows } from "./Candidates";
import { Clock } from "./Clock";
import { useGame } from "./useGame";

const HINT_MS = 700;

export function GamePage({ id, catalog }: { id: string; catalog: Catalog }) {
  const session = useGame(id);
  const { game, error } = session;
  useEffect(() => {
    if (game && !game.play) redirect(link(["analyse", game.id]));
  }, [game]);
  if (!game?.play) return <Pending error={error} />;
  return <Table {...session} game={game} play={game.play} catalog={catalog} />;
}

/** State that goes back to nothing when the game changes. */
function usePassing<T>({ revision }: Game) {
  const [state, setState] = useState<{ revision: number; value?: T }>();
  const set = (value?: T) => setState({ revision, value });
  return [state?.revision === revision ? state.value : undefined, set] as const;
}

type Props = ReturnType<typeof useGame> & { game: Game; play: Play; catalog: Catalog };

function Table({ game, play, catalog, since, turn, thinking, act }: Props) {
  const { setup, nodes } = game.study;
  const [isFlipped, setFlipped] = useState(false);
  const [showsArrows, setShowsArrows] = useRemembered("arrows", true);
  const [visited, visit] = usePassing<number>(game);
  const [hint, setHint] = usePassing<Move | "wanted">(game);
  const [isResigning, setResigning] = usePassing<boolean>(game);
  const [at, viewer] = [visited ?? nodes.length, isFlipped ? other(play.side) : play.side];
  const isNow = at === nodes.length;
  const isPersonsTurn = play.legal.length > 0;

  useTask(
    hint === "wanted" && `${game.revision}`,
    async (signal) => {
      const body = { setup, moves: nodes.map((node) => node.text), movetime_ms: HINT_MS };
      setHint((await stream("POST /api/analysis", { body }, signal)).lines[0]?.moves[0]);
    },
    report,
  );
  const hinted = hint === "wanted" ? undefined : hint;
  const survey = ["MonteCarlo", "Mcts"].includes(play.opponent.player) ? thinking : undefined;
  let arrows: Arrow[] = [];
  if (hinted && isNow) arrows = [{ move: hinted, color: "green", weight: 0.8 }];
  else if (survey && showsArrows && [0, 1].includes(at - survey.at)) {
    arrows = candidateArrows(survey.thought);
  }

  const move = (text: string) => act("move", text);
  const rematch = () => {
    const { side, opponent, clock } = play;
    const started = ask("POST /api/games", { body: { setup, side: other(side), opponent, clock } });
    started.then((next) => go(link(["play", next.id])), report);
  };
  const status = () => {
    if (hinted) return `${t.hint}: ${moveText(hinted)}`;
    if (!isPersonsTurn || hint) return t.thinking;
    if (frameAt(game, nodes.length).check) return t.turnInCheck;
    if (setup.game === "chess") return t.yourTurn;
    return play.legal[0]?.squares.length === 1 ? t.turnToPlace : t.turnToBuild;
  };
  const player = (side: Side) => (
    <>
      <b>{side === play.side ? t.you : opponentName(play.opponent)}</b>
      {play.remaining_ms && (
        <Clock
          remaining={ofSide(play.remaining_ms, side)}
          since={since}
          isRunning={play.running && side === turn}
        />
      )}
    </>
  );
  const board = (
    <Board
      setup={setup}
      frame={frameAt(game, at)}
      viewer={viewer}
      legal={isNow ? play.legal : undefined}
      waiting={isNow && !play.verdict ? play.side : undefined}
      arrows={arrows}
      onMove={move}
    />
  );
  const { clock } = play;
  const aside = (
    <>
      {survey && (
        <Candidates thought={survey.thought} showsArrows={showsArrows} onArrows={setShowsArrows} />
      )}
      <section class="card">
        <h2>{gameName(setup)}</h2>
        <Facts
          facts={[
            [t.opponent, opponentName(play.opponent)],
            [t.rules, setup.rules && rulesName(setup.rules)],
            [
              t.clock,
              clock &&
                [clock.initial_ms / 60_000, (clock.increment_ms ?? 0) / 1000]
                  .map((it) => it.toLocaleString(t.locale))
                  .join("+"),
            ],
          ]}
        />
      </section>
      <ArmyGuide armies={setup.armies} catalog={catalog} />
      {setup.game === "towers" && <TowersGuide />}
    </>
  );
  const takeback = (
    <IconButton
      spelled
      name="undo"
      label={t.takeBack}
      disabled={!play.can_take_back}
      onClick={() => act("takeback")}
    />
  );
  return (
    <Stage game={setup.game} board={board} viewer={viewer} player={player} aside={aside}>
      <MoveList tree={game} at={at} onGo={visit} />
      <Stepper tree={game} at={at} onGo={visit} onFlip={() => setFlipped(!isFlipped)} />
      {play.verdict ? (
        <>
          <Result game={setup.game} verdict={play.verdict} />
          <div class="buttons">
            {play.can_take_back && takeback}
            <IconButton spelled name="play" label={t.rematch} onClick={rematch} />
            <a class="quiet" href={link(["analyse", game.id], { review: true })}>
              <Icon name="graph" />
              {t.startReview}
            </a>
          </div>
        </>
      ) : (
        <>
          <p class={isPersonsTurn && hint !== "wanted" ? "status" : "status busy"} role="status">
            {status()}
          </p>
          {isResigning ? (
            <div class="buttons">
              <button type="button" class="danger" onClick={() => act("resign")}>
                {t.yesResign}
              </button>
              <button type="button" class="quiet" onClick={() => setResigning()}>
                {t.playOn}
              </button>
            </div>
          ) : (
            <div class="buttons">
              {takeback}
              <IconButton
                spelled
                name="hint"
                label={t.hint}
                disabled={!isPersonsTurn}
                onClick={() => setHint("wanted")}
              />
              <IconButton spelled name="flag" label={t.resign} onClick={() => setResigning(true)} />
            </div>
          )}
          <MoveBox game={setup.game} onMove={move} />
        </>
      )}
    </Stage>
  );
}
