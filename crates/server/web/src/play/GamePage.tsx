// Playing against the engine.

import { useEffect, useState } from "preact/hooks";
import { stream } from "../api/client";
import type { Game, Move, Play, Side } from "../api/types";
import { type Arrow, Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { TowersGuide, teamText } from "../board/TowersBoard";
import { useRemembered, useTask } from "../hooks";
import { Facts } from "../parts/controls";
import { MoveBox } from "../parts/MoveBox";
import { MoveList } from "../parts/MoveList";
import { Pending, report } from "../parts/Problem";
import { Result, Stage, Stepper } from "../parts/Stage";
import { t } from "../preferences";
import { link, redirect } from "../routes";
import { ofSide, other } from "../sides";
import { frameAt } from "../tree";
import { gameName, moveText, opponentName, rulesName, sideName } from "../words";
import { Candidates, candidateArrows } from "./Candidates";
import { Clock } from "./Clock";
import { AfterGame, DuringGame } from "./Controls";
import { useGame } from "./useGame";

const HINT_MS = 700;

export function GamePage({ id }: { id: string }) {
  const session = useGame(id);
  const { game, error } = session;
  useEffect(() => {
    if (game && !game.play) redirect(link(["analyse", game.id]));
  }, [game]);
  if (!game?.play) return <Pending error={error} />;
  return <Table {...session} game={game} play={game.play} />;
}

/** State that goes back to nothing when the game changes. */
function usePassing<T>({ revision }: Game) {
  const [state, setState] = useState<{ revision: number; value?: T }>();
  const set = (value?: T) => setState({ revision, value });
  return [state?.revision === revision ? state.value : undefined, set] as const;
}

type Props = ReturnType<typeof useGame> & { game: Game; play: Play };

function Table({ game, play, since, turn, thoughts, isTakingBack, act }: Props) {
  const { setup, nodes } = game.study;
  const [isFlipped, setFlipped] = useState(false);
  const [showsArrows, setShowsArrows] = useRemembered("arrows", true);
  const [visited, visit] = usePassing<number>(game);
  const [hint, setHint] = usePassing<Move | "wanted">(game);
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
  // Candidates are shown with the position that they are for, and with the move chosen from them.
  const surveyed = [at, at - 1]
    .filter((it) => it >= 0)
    .map((it) => frameAt(game, it))
    .find((it) => it.turn !== play.side);
  const hasCandidates = ["MonteCarlo", "Mcts"].includes(play.opponent.player);
  const survey = hasCandidates && surveyed ? thoughts[surveyed.position] : undefined;
  let arrows: Arrow[] = [];
  if (hinted && isNow) arrows = [{ move: hinted, color: "green", weight: 0.8 }];
  else if (survey && showsArrows) arrows = candidateArrows(survey);

  const move = (text: string) => act("move", text);
  const status = () => {
    if (hinted) return `${t.hint}: ${moveText(hinted)}`;
    if (!isPersonsTurn || hint) return t.thinking;
    if (frameAt(game, nodes.length).check) return t.turnInCheck;
    if (setup.game === "chess") return t.yourTurn;
    return play.legal[0]?.squares.length === 1 ? t.turnToPlace : t.turnToBuild;
  };
  const player = (side: Side) => (
    <>
      <b>
        {side === play.side ? t.you : opponentName(play.opponent)}
        {setup.game === "towers" && <span class="dim"> · {sideName(setup.game, side)}</span>}
      </b>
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
      legal={isNow && !isTakingBack ? play.legal : undefined}
      waiting={isNow && !play.verdict && !isTakingBack ? play.side : undefined}
      own={play.side}
      arrows={arrows}
      onMove={move}
    />
  );
  const { clock } = play;
  const aside = (
    <>
      {survey && surveyed && (
        <Candidates
          game={setup.game}
          frame={surveyed}
          thought={survey}
          showsArrows={showsArrows}
          onArrows={setShowsArrows}
        />
      )}
      <section class="card">
        <h2>{gameName(setup)}</h2>
        <Facts
          facts={[
            [
              t.yourSide,
              setup.game === "towers" ? teamText(play.side) : sideName(setup.game, play.side),
            ],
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
      <ArmyGuide setup={setup} viewer={viewer} />
      {setup.game === "towers" && <TowersGuide />}
    </>
  );
  return (
    <Stage game={setup.game} board={board} viewer={viewer} player={player} aside={aside}>
      <MoveList tree={game} at={at} onGo={visit} />
      <Stepper
        tree={game}
        at={at}
        onGo={visit}
        onFlip={() => setFlipped(!isFlipped)}
        besideMoveBox={!play.verdict}
      />
      {play.verdict ? (
        <div class="ending">
          <AfterGame game={game} play={play} act={act} />
          <Result game={setup.game} verdict={play.verdict} />
        </div>
      ) : (
        <>
          <p class={isPersonsTurn && hint !== "wanted" ? "status" : "status busy"} role="status">
            {status()}
          </p>
          <DuringGame play={play} act={act} onHint={() => setHint("wanted")} />
          <MoveBox game={setup.game} onMove={move} />
        </>
      )}
    </Stage>
  );
}
