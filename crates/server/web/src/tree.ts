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
