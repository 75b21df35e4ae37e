// The analysis board.

import { ask } from "../api/client";
import type { Catalog, Move } from "../api/types";
import { type Arrow, Board } from "../board/Board";
import { ArmyGuide } from "../board/essences";
import { useAnswer, useKeys, useRemembered } from "../hooks";
import { usePastedVariant } from "../library/Import";
import { IconButton } from "../parts/Icon";
import { MoveBox } from "../parts/MoveBox";
import { MoveList } from "../parts/MoveList";
import { Pending, report } from "../parts/Problem";
import { Result, Stage, Stepper } from "../parts/Stage";
import { t } from "../preferences";
import type { Route } from "../routes";
import { ofSide, other } from "../sides";
import * as trees from "../tree";
import * as engine from "./EngineLines";
import { Explorer } from "./Explorer";
import { promoted, pruned, withLine } from "./edits";
import { Drafts, SaveNotice } from "./Keeping";
import type { OpenGame } from "./OpenGame";
import { markOf, ReviewStrip, ReviewSummary, remarkOn, useReview } from "./review";
import { About, Tools } from "./Tools";
import { useOpenGame } from "./useOpenGame";

interface Props {
  route: Route;
  catalog: Catalog;
}

export function Analyse({ route, catalog }: Props) {
  const { game, error } = useOpenGame(route, catalog);
  return game ? <Desk route={route} game={game} /> : <Pending error={error} />;
}

function Desk({ route: { query }, game }: { route: Route; game: OpenGame }) {
  const { source } = game;
  const { tree, at, viewer } = source;
  const { setup } = tree.study;
  const setAt = (at: number) => game.view({ at });
  const flip = () => game.view({ viewer: other(game.source.viewer) });
  usePastedVariant(setup);
  const [isEngineOn, setEngineOn] = useRemembered("engine", true);
  const frame = trees.frameAt(tree, at);
  const movesTo = (position: number) => trees.movesOf(tree, trees.pathTo(tree, position));
  const here = useAnswer("POST /api/line", { body: { setup, moves: movesTo(at) } }).fresh;
  const reviewing = { ...useReview(tree, source.id, query.has("review")), tree, at, onGo: setAt };
  const isSearching = isEngineOn && reviewing.progress === undefined;
  const thought = engine.useThought(setup, movesTo(at), isSearching);

  /** Plays `next` from the position `from`, and stops at its first move if `staysAtStart`. */
  async function play(from: number, next: string[], staysAtStart = false) {
    const body = { setup, moves: movesTo(from), next, lang: t.serverLanguage };
    const frames = (await ask("POST /api/line", { body }).catch(report))?.frames.slice(1);
    if (!frames) return false;
    report();
    // Another change may have renumbered the positions meanwhile.
    const path = trees.pathTo(tree, from).map((step) => trees.frameAt(tree, step));
    const [now, start] =
      game.source.tree === tree ? [tree, from] : withLine(game.source.tree, 0, path);
    const [grown, end] = withLine(now, start, frames);
    game.edit(staysAtStart ? withLine(grown, start, frames.slice(0, 1)) : [grown, end]);
    return true;
  }
  const texts = (moves: Move[]) => moves.map((move) => move.text);
  const best = thought?.lines[0];
  useKeys({
    l: () => setEngineOn(!isEngineOn),
    "Ctrl+z": game.undo,
    "Ctrl+Shift+z": game.redo,
    "Ctrl+y": game.redo,
  });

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
      {tree.study.tags.length > 0 && <About study={tree.study} />}
      <ReviewSummary {...reviewing} />
      <Explorer
        setup={setup}
        frame={frame}
        version={source.stored?.revision}
        onPlay={(text) => play(at, [text])}
      />
      <ArmyGuide setup={setup} viewer={viewer} />
      <Tools game={game} isReviewed={Boolean(reviewing.review)} />
      <Drafts game={game} />
    </>
  );
  const remark = (position: number) => {
    const said = reviewing.verdicts.get(position);
    const from = trees.parentOf(tree, position);
    return said && remarkOn(said, (line) => play(from, texts(line), true));
  };
  const prune = () => {
    const place = pruned(tree, at);
    game.edit(place, tree.frames.length - place[0].frames.length);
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
      <SaveNotice game={game} />
      <ReviewStrip {...reviewing} />
      <Stepper tree={tree} at={at} onGo={setAt} onFlip={flip} besideMoveBox />
      <div class="editing">
        <MoveBox game={setup.game} onMove={(text) => play(at, [text])} onFlip={flip} />
        <IconButton name="undo" label={t.undo} disabled={!game.canUndo} onClick={game.undo} />
        <IconButton name="redo" label={t.redo} disabled={!game.canRedo} onClick={game.redo} />
        <IconButton
          name="promote"
          label={t.promoteLine}
          disabled={at === 0 || trees.lineAfter(tree, 0).includes(at)}
          onClick={() => game.edit(promoted(tree, at))}
        />
        <IconButton name="trash" label={t.deleteFromHere} disabled={at === 0} onClick={prune} />
      </div>
    </Stage>
  );
}
