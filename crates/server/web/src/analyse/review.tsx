// The review of a game's main line.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ask, stream } from "../api/client";
import type { Judged, Judgement, Move, Progress, Review, Side, Tree } from "../api/types";
import { useTask } from "../hooks";
import { Icon } from "../parts/Icon";
import type { Remark } from "../parts/MoveList";
import { Graph } from "../parts/Plot";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { ofSide, SIDES } from "../sides";
import { frameAt, lineAfter, movesOf, parentOf } from "../tree";
import { decimal, moveText, scoreText, sideName } from "../words";
import { firstSidesChances } from "./EngineLines";

const GLYPHS: Partial<Record<Judgement, string>> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

/** A judged move, with its place in the tree. */
export type Verdicts = Map<number, Judged & { mover: Side }>;

/** `id` is that of the game in the library, which keeps its review. */
export function useReview(tree: Tree, id: number | undefined, startsAtOnce: boolean) {
  const mainLine = lineAfter(tree, 0);
  const moves = movesOf(tree, mainLine);
  const [progress, setProgress] = useState(startsAtOnce && moves.length ? 0 : undefined);
  const [done, setDone] = useState<{ review: Review; moves: unknown[] }>();
  useTask(
    progress !== undefined && "review",
    async (signal) => {
      const review = await stream(
        "POST /api/review",
        { body: { study: tree.study, game: id, lang: t.serverLanguage } },
        signal,
        ({ done, total }: Progress) => setProgress(done / total),
      );
      setDone({ review, moves });
      setProgress(undefined);
    },
    (error) => {
      report(error);
      setProgress(undefined);
    },
  );
  useTask(
    id !== undefined && "kept",
    async (signal) => {
      const { review, moves } = await ask(
        "GET /api/games/{id}/review",
        { path: { id: id ?? 0 } },
        signal,
      );
      if (review) setDone((newer) => newer ?? { review, moves });
    },
    // The page is whole without it, and the button still starts a review.
    () => {},
  );
  // The verdicts hold for as long as the main line is the one that was reviewed.
  const verdicts: Verdicts = new Map();
  for (const [ply, at] of mainLine.entries()) {
    const judged = done?.review.moves[ply];
    if (!judged || done?.moves[ply] !== moves[ply]) break;
    verdicts.set(at, { ...judged, mover: frameAt(tree, parentOf(tree, at)).turn });
  }
  const isCurrent = done?.moves.join() === moves.join();
  return { review: isCurrent ? done?.review : undefined, verdicts, progress, setProgress };
}

export function markOf(judged?: Judged) {
  const kind = judged?.judgement;
  const glyph = kind && GLYPHS[kind];
  return kind && glyph ? { glyph, kind } : undefined;
}

export function remarkOn(judged: Judged & { mover: Side }, onPlay: (line: Move[]) => void): Remark {
  const [mark, better] = [markOf(judged), judged.best[0]];
  const note = mark && better && (
    <p>
      <b class={mark.kind}>{t.judgements[mark.kind]}</b>: {judged.reason?.[t.serverLanguage]}.{" "}
      {t.betterWas}
      <button type="button" class="move better" onClick={() => onPlay(judged.best)}>
        {moveText(better)}
      </button>
      {judged.line.length > 1 && (
        <button type="button" class="move better" onClick={() => onPlay(judged.line)}>
          {t.coach.showWhy}
        </button>
      )}
      {judged.difficulty && <small> {judged.difficulty[t.serverLanguage]}</small>}
    </p>
  );
  return { mark, note, figure: scoreText(judged.score, judged.mover) };
}

interface Props extends ReturnType<typeof useReview> {
  tree: Tree;
  at: number;
  onGo: (at: number) => void;
}

/** The button that starts a review, then its progress, then its graph. */
export function ReviewStrip({ tree, at, onGo, review, verdicts, progress, setProgress }: Props) {
  if (progress !== undefined) {
    return (
      <div class="reviewing">
        <progress value={progress} aria-label={t.reviewing} />
        <button type="button" class="quiet" onClick={() => setProgress(undefined)}>
          {t.stop}
        </button>
      </div>
    );
  }
  if (!review) {
    return tree.study.nodes.length === 0 ? null : (
      <button type="button" class="primary review" onClick={() => setProgress(0)}>
        <Icon name="graph" />
        {t.reviewGame}
      </button>
    );
  }
  const [positions, judged] = [[0, ...verdicts.keys()], [...verdicts.values()]];
  const values = judged.map(({ chances, mover }) => 2 * firstSidesChances(chances, mover) - 1);
  return (
    <Graph
      label={t.chancesGraph}
      series={[[values[0] ?? 0, ...values]]}
      dots={[undefined, ...judged.map((move) => markOf(move) && `--${move.judgement}`)]}
      ply={positions.indexOf(at)}
      onPick={(ply) => onGo(positions[ply] ?? 0)}
    />
  );
}

/** Each side's accuracy and faults. A count leads to the next move of its kind. */
export function ReviewSummary({ tree, at, onGo, review, verdicts }: Props) {
  if (!review) return null;
  const count = (side: Side, kind: Judgement) => {
    const found = [...verdicts].filter(([, it]) => it.mover === side && it.judgement === kind);
    const [next = at] = found.find(([position]) => position > at) ?? found[0] ?? [];
    return (
      <button type="button" class="move" disabled={!found.length} onClick={() => onGo(next)}>
        {found.length}
      </button>
    );
  };
  const row = (name: string, kind: string, cell: (side: Side) => ComponentChildren) => (
    <tr key={kind} class={kind}>
      <th>{name}</th>
      {SIDES.map((side) => (
        <td key={side} class="figure">
          {cell(side)}
        </td>
      ))}
    </tr>
  );
  const { opening } = review;
  const landmark = (name: string, ply?: number | null) => {
    const position = [...verdicts.keys()][ply ?? -1];
    const move = position && frameAt(tree, position).last;
    if (!position || !move) return null;
    const { number, turn } = frameAt(tree, parentOf(tree, position));
    return (
      <p class="landmark">
        {name}
        <button type="button" class="move" onClick={() => onGo(position)}>
          {`${number}${ofSide([".", "…"], turn)} ${moveText(move)}`}
        </button>
      </p>
    );
  };
  const kinds: Judgement[] = ["best", "good", "inaccuracy", "mistake", "blunder"];
  return (
    <section class="card summary">
      <table>
        <thead>{row(t.review, "sides", (side) => sideName(tree.study.setup.game, side))}</thead>
        <tbody>
          {row(t.accuracy, "accuracy", (side) => {
            const share = ofSide(review.accuracy, side);
            return share === null ? "–" : `${decimal(share)}%`;
          })}
          {kinds.map((kind) => row(t.judgements[kind], kind, (side) => count(side, kind)))}
        </tbody>
      </table>
      {opening && (
        <p>
          {opening.eco} {opening.name}
        </p>
      )}
      {landmark(t.coach.outOfBook, opening?.book_plies)}
      {landmark(t.coach.turningPoint, review.turning_point)}
    </section>
  );
}
