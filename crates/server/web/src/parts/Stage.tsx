// The layout of every page with a board.

import type { ComponentChildren } from "preact";
import type { GameName, Side, Tree, Verdict } from "../api/types";
import { useKeys } from "../hooks";
import { t } from "../preferences";
import { other } from "../sides";
import { childrenOf, lineAfter, parentOf, pathTo } from "../tree";
import { reasonText, resultText, winnerText } from "../words";
import { IconButton } from "./Icon";

interface Props {
  game: GameName;
  board: ComponentChildren;
  /** The side at the bottom. */
  viewer: Side;
  player?: (side: Side) => ComponentChildren;
  aside: ComponentChildren;
  children: ComponentChildren;
}

export function Stage({ game, board, viewer, player, aside, children }: Props) {
  const seat = (side: Side, place: string) =>
    player && (
      <div class={`seat ${place}`}>
        <span class={`token ${side}`} />
        {player(side)}
      </div>
    );
  return (
    <main class={`stage ${game}`}>
      {seat(other(viewer), "far")}
      <div class="board-area">{board}</div>
      {seat(viewer, "near")}
      <section class="panel">{children}</section>
      <aside>{aside}</aside>
    </main>
  );
}

interface StepperProps {
  tree: Tree;
  at: number;
  onGo: (at: number) => void;
  onFlip: () => void;
  /** Leaves the letter `f` to the moves that start with it. */
  besideMoveBox?: boolean;
}

/** Buttons and keys that step through a game. */
export function Stepper({ tree, at, onGo, onFlip, besideMoveBox }: StepperProps) {
  const [next] = childrenOf(tree, at);
  const first = () => onGo(0);
  const back = () => onGo(parentOf(tree, at));
  const forward = () => onGo(next ?? at);
  const last = () => onGo(lineAfter(tree, at).at(-1) ?? at);
  const sideways = (step: number) => () => {
    const siblings = (of: number) => childrenOf(tree, parentOf(tree, of));
    const fork = pathTo(tree, at).findLast((position) => siblings(position).length > 1) ?? 0;
    const choices = siblings(fork);
    if (fork) onGo(choices.at((choices.indexOf(fork) + step) % choices.length) ?? at);
  };
  useKeys({
    Home: first,
    ArrowLeft: back,
    ArrowRight: forward,
    End: last,
    ArrowUp: sideways(-1),
    ArrowDown: sideways(1),
    f: besideMoveBox ? undefined : onFlip,
  });
  return (
    <div class="buttons stepper">
      <IconButton name="flip" label={t.flipBoard} onClick={onFlip} />
      <IconButton name="first" label={t.toStart} disabled={!at} onClick={first} />
      <IconButton name="back" label={t.previousMove} disabled={!at} onClick={back} />
      <IconButton name="forward" label={t.nextMove} disabled={!next} onClick={forward} />
      <IconButton name="last" label={t.toEnd} disabled={!next} onClick={last} />
    </div>
  );
}

export const Result = ({ game, verdict }: { game: GameName; verdict: Verdict }) => (
  <p class="result" role="status">
    <strong>{resultText(verdict)}</strong>
    {reasonText(verdict.reason)} · {winnerText(game, verdict)}
  </p>
);
