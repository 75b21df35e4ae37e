// Walking and changing a game with variations. Positions are known by their numbers.

import type { Frame, Pair, Study, Tree } from "./api/types";

export const frameAt = (tree: Tree, at: number) => (tree.frames[at] ?? tree.frames[0]) as Frame;
export const nodeAt = (tree: Tree, at: number) => tree.study.nodes[at - 1];
export const parentOf = (tree: Tree, at: number) => nodeAt(tree, at)?.parent ?? 0;
export const movesOf = (tree: Tree, line: number[]) =>
  line.flatMap((at) => nodeAt(tree, at)?.text ?? []);

const families = new WeakMap<Study, number[][]>();

/** The positions that follow `at`, the main one first. */
export function childrenOf({ study }: Tree, at: number): number[] {
  let children = families.get(study);
  if (!children) {
    children = Array.from({ length: study.nodes.length + 1 }, () => []);
    for (const [index, node] of study.nodes.entries()) children[node.parent]?.push(index + 1);
    families.set(study, children);
  }
  return children[at] ?? [];
}

/** The positions from the first move to `at`. */
export function pathTo(tree: Tree, at: number) {
  const path = [];
  for (let step = at; step > 0; step = parentOf(tree, step)) path.push(step);
  return path.reverse();
}

/** The positions after `at`, along the main moves. */
export function lineAfter(tree: Tree, at: number) {
  const line = [];
  for (let [next] = childrenOf(tree, at); next; [next] = childrenOf(tree, next)) line.push(next);
  return line;
}

export function tagOf({ tags }: Study, name: string) {
  const value = tags.find(([tag]) => tag.toLowerCase() === name.toLowerCase())?.[1];
  return value && !/^[?.*]+$/.test(value) ? value : undefined;
}

export const playersOf = (study: Study): Pair<string | undefined> =>
  study.setup.game === "chess"
    ? [tagOf(study, "White"), tagOf(study, "Black")]
    : [tagOf(study, "Team1"), tagOf(study, "Team2")];

/** A tree and a position in it. */
export type Place = [Tree, number];

/** Plays on from `at` through `frames`. It is the same tree if it had those moves already. */
export function withLine(tree: Tree, at: number, frames: Frame[]): Place {
  const step = ([tree, parent]: Place, frame: Frame): Place => {
    const text = frame.last?.text ?? "";
    const known = childrenOf(tree, parent).find((child) => nodeAt(tree, child)?.text === text);
    if (known) return [tree, known];
    const study = { ...tree.study, nodes: [...tree.study.nodes, { parent, text }] };
    return [{ study, frames: [...tree.frames, frame] }, study.nodes.length];
  };
  return frames.reduce(step, [tree, at]);
}

/** The tree of the positions in `order`, where each comes after its parent. */
function renumbered(tree: Tree, order: number[], at: number): Place {
  const numbers = new Map(order.map((old, index) => [old, index + 1]));
  const nodes = order.flatMap((old) => nodeAt(tree, old) ?? []);
  const study = {
    ...tree.study,
    nodes: nodes.map((node) => ({ ...node, parent: numbers.get(node.parent) ?? 0 })),
  };
  return [{ study, frames: [0, ...order].map((old) => frameAt(tree, old)) }, numbers.get(at) ?? 0];
}

const everyMove = (tree: Tree) => tree.study.nodes.map((_, index) => index + 1);

/** Makes the path to `at` the main line. */
export const promoted = (tree: Tree, at: number) =>
  renumbered(tree, [...new Set([...pathTo(tree, at), ...everyMove(tree)])], at);

/** Takes out the move to `at` and all that follows it. */
export function pruned(tree: Tree, at: number) {
  const gone = new Set([at]);
  for (const step of everyMove(tree)) if (gone.has(parentOf(tree, step))) gone.add(step);
  const kept = everyMove(tree).filter((step) => !gone.has(step));
  return renumbered(tree, kept, parentOf(tree, at));
}
