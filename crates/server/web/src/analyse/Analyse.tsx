// The analysis board.

import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Catalog, Move } from "../api/types";
import { type Arrow, Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { useAnswer, useKeys, useRemembered } from "../hooks";
import { MoveBox } from "../parts/controls";
import { IconButton } from "../parts/Icon";
import { MoveList } from "../parts/MoveList";
import { Pending } from "../parts/Problem";
import { Result, Stage, Stepper } from "../parts/Stage";
import { t } from "../preferences";
import type { Route } from "../routes";
import { ofSide, other } from "../sides";
import * as trees from "../tree";
import * as engine from "./EngineLines";
import { markOf, ReviewStrip, ReviewSummary, remarkOn, useReview } from "./review";
import { About, Tools } from "./Tools";
import { type Source, useDocument } from "./useDocument";

interface Props {
  route: Route;
  catalog: Catalog;
}

export function Analyse(props: Props) {
  const { source, error, change } = useDocument(props.route, props.catalog);
  return source ? <Desk {...props} source={source} change={change} /> : <Pending error={error} />;
}

type DeskProps = Props & { source: Source; change: ReturnType<typeof useDocument>["change"] };

function Desk({ route: { query }, catalog, source, change }: DeskProps) {
  const { tree } = source;
  const { setup } = tree.study;
  const mainLine = trees.lineAfter(tree, 0);
  const [at, setAt] = useState(mainLine[Number(query.get("ply")) - 1] ?? 0);
  const [viewer, setViewer] = useState(source.viewer);
  const [isEngineOn, setEngineOn] = useRemembered("engine", true);
  const frame = trees.frameAt(tree, at);
  const movesTo = (position: number) => trees.movesOf(tree, trees.pathTo(tree, position));
  const here = useAnswer("POST /api/line", { body: { setup, moves: movesTo(at) } }).fresh;
  const reviewing = { ...useReview(tree, query.has("review")), tree, at, onGo: setAt };
  const isSearching = isEngineOn && reviewing.progress === undefined;
  const thought = engine.useThought(setup, movesTo(at), isSearching);

  /** Plays `next` from the position `from`, and stops at its first move if `staysAtStart`. */
  const play = (from: number, next: string[], staysAtStart = false) =>
    change(async () => {
      const body = { setup, moves: movesTo(from), next, lang: t.serverLanguage };
      const frames = (await ask("POST /api/line", { body })).frames.slice(1);
      const [grown, end] = trees.withLine(tree, from, frames);
      return staysAtStart ? trees.withLine(grown, from, frames.slice(0, 1)) : [grown, end];
    }, setAt);
  const texts = (moves: Move[]) => moves.map((move) => move.text);
  const best = thought?.lines[0];
  useKeys({ l: () => setEngineOn(!isEngineOn) });

  const judged = reviewing.verdicts.get(at);
  const badge = markOf(judged);
  const arrows: Arrow[] = thought ? engine.lineArrows(thought) : [];
  if (badge && judged?.best[0]) arrows.push({ move: judged.best[0], color: "green", weight: 0.6 });
  const verdict = here?.verdict;
  let chances = best && engine.firstSidesChances(best.chances, frame.turn);
  if (verdict) chances = verdict.winner ? ofSide([1, 0], verdict.winner) : 0.5;
  else if (judged) chances ??= engine.firstSidesChances(judged.chances, judged.mover);

  const board = (
    <>
      <Board
        setup={setup}
        frame={frame}
        viewer={viewer}
        legal={here?.legal}
        arrows={arrows}
        badge={badge}
        onMove={(text) => play(at, [text])}
      />
      {(isEngineOn || reviewing.review) && (
        <engine.EvaluationBar chances={chances} viewer={viewer} />
      )}
    </>
  );
  const aside = (
    <>
      {tree.study.tags.length > 0 && <About source={source} />}
      <ReviewSummary {...reviewing} />
      <Tools source={source} at={at} review={reviewing.review} />
      <ArmyGuide armies={setup.armies} catalog={catalog} />
    </>
  );
  const remark = (position: number) => {
    const said = reviewing.verdicts.get(position);
    const from = trees.parentOf(tree, position);
    return said && remarkOn(said, (line) => play(from, texts(line), true));
  };
  const prune = () => {
    const [rest, parent] = trees.pruned(tree, at);
    const count = tree.frames.length - rest.frames.length;
    const question = t.deleteMoves(count);
    if (count === 1 || confirm(question)) change(() => [rest, parent], setAt);
  };
  return (
    <Stage game={setup.game} board={board} viewer={viewer} aside={aside}>
      <engine.EngineLines
        frame={frame}
        thought={thought}
        isOn={isEngineOn}
        onSwitch={setEngineOn}
        onPlay={(moves) => play(at, texts(moves))}
      />
      <MoveList tree={tree} at={at} onGo={setAt} remark={remark} />
      {verdict && <Result game={setup.game} verdict={verdict} />}
      <ReviewStrip {...reviewing} />
      <Stepper tree={tree} at={at} onGo={setAt} onFlip={() => setViewer(other(viewer))} />
      <div class="editing">
        <MoveBox game={setup.game} onMove={(text) => play(at, [text])} />
        <IconButton
          name="promote"
          label={t.promoteLine}
          disabled={at === 0 || mainLine.includes(at)}
          onClick={() => change(() => trees.promoted(tree, at), setAt)}
        />
        <IconButton name="trash" label={t.deleteFromHere} disabled={at === 0} onClick={prune} />
      </div>
    </Stage>
  );
}
