// One game of a match, move by move, with what each player made of it.

import { useState } from "preact/hooks";
import type { Score, Side } from "../api/types";
import { Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { useAnswer, useQuery } from "../hooks";
import { Icon } from "../parts/Icon";
import { MoveList } from "../parts/MoveList";
import { Graph } from "../parts/Plot";
import { Pending } from "../parts/Problem";
import { Result, Stage, Stepper } from "../parts/Stage";
import { t } from "../preferences";
import { link } from "../routes";
import { ofSide, other, SIDES } from "../sides";
import { frameAt } from "../tree";
import { duration, gameName, scoreText } from "../words";
import { Forfeit } from "./Forfeit";
import type { GamesQuery } from "./Games";

/** The score, in hundredths, that the graph draws about three quarters of the way out. */
const GRAPH_SCALE = 400;

const advantage = (score: Score) =>
  "cp" in score ? Math.tanh(score.cp / GRAPH_SCALE) : score.mate > 0 ? 1 : -1;

export function ReplayPage({ id, number }: { id: string; number: number }) {
  const [query] = useQuery<GamesQuery>();
  const { data: replay, error } = useAnswer("GET /api/matches/{id}/games/{number}", {
    path: { id, number },
    query: { forfeits: query.forfeits, loser: query.loser },
  });
  const [visited, setAt] = useState<number>();
  const [viewer, setViewer] = useState<Side>("first");
  if (!replay) return <Pending error={error} />;
  const { record, verdict, study, frames } = replay;
  // What matters in a forfeit is where it happened.
  const at = visited ?? (record.forfeit ? study.nodes.length : record.opening.length);

  /** What the mover said of the move to `position`; nothing for the opening, which the arena made. */
  const said = (position: number) => {
    const move = record.moves[position - record.opening.length - 1];
    return move && { ...move, mover: frameAt(replay, position - 1).turn };
  };
  const remark = (position: number) => {
    const move = said(position);
    if (!move) return { figure: t.opening };
    return { figure: move.score ? scoreText(move.score, move.mover) : undefined };
  };
  const opinions = SIDES.map((side) =>
    frames.map((_, position) => {
      const move = said(position);
      return move?.score && move.mover === side
        ? ofSide([1, -1], side) * advantage(move.score)
        : null;
    }),
  );
  const player = (side: Side) => {
    const move = [said(at), said(at - 1)].find((it) => it?.mover === side);
    return (
      <>
        <b>{ofSide(record.names, side)}</b>
        {move && (
          <span class="figures">
            {move.score && <b>{scoreText(move.score, side)}</b>}
            {move.depth > 0 && <span>{t.atDepth(move.depth)}</span>}
            <span>{duration(move.ms)}</span>
          </span>
        )}
      </>
    );
  };
  const aside = (
    <>
      <Forfeit replay={replay} />
      <section class="card tools">
        <h2>
          {gameName(study.setup)} · {t.gameNumber(number)}
        </h2>
        <small>{t.aboutScores[study.setup.game]}</small>
        {[t.previousGame, t.nextGame].map((label, place) => {
          const neighbour = replay.neighbours[place];
          return (
            neighbour && (
              <a key={label} class="quiet" href={link(["matches", id, neighbour], query)}>
                <Icon name={place ? "forward" : "back"} />
                {label}
              </a>
            )
          );
        })}
        <a class="quiet" href={link(["analyse"], { match: id, number, ply: at })}>
          <Icon name="graph" />
          {t.analyseThisGame}
        </a>
        <a class="quiet" href={link(["matches", id], query)}>
          <Icon name="first" />
          {id}
        </a>
      </section>
      <ArmyGuide setup={study.setup} viewer={viewer} />
    </>
  );
  const board = <Board setup={study.setup} frame={frameAt(replay, at)} viewer={viewer} />;
  return (
    <Stage game={study.setup.game} board={board} viewer={viewer} player={player} aside={aside}>
      <MoveList tree={replay} at={at} onGo={setAt} remark={remark} />
      <Result game={study.setup.game} verdict={verdict} />
      {record.moves.some((move) => move.score) && (
        <Graph label={t.scoreGraph} series={opinions} ply={at} onPick={setAt} />
      )}
      <Stepper tree={replay} at={at} onGo={setAt} onFlip={() => setViewer(other(viewer))} />
    </Stage>
  );
}
