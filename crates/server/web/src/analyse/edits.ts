// The changes that can be made to a game with variations. Each gives a new tree.

import type { Frame, Study, Tree } from "../api/types";
import { childrenOf, frameAt, lineAfter, nodeAt, type Place, parentOf, pathTo } from "../tree";
import { isEndAsPlayed, withResultRestored, withResultShelved } from "./asPlayed";

type Node = Omit<Study["nodes"][number], "parent">;

function appended([tree, parent]: Place, node: Node, frame: Frame): Place {
  const study = { ...tree.study, nodes: [...tree.study.nodes, { ...node, parent }] };
  return [{ study, frames: [...tree.frames, frame] }, study.nodes.length];
}

/**
 * Plays one move, or finds it. Analysis past the end of a played game is a variation that repeats
 * the last move, as in PGN, so that the game stays as it was.
 */
function withMove([tree, at]: Place, node: Node, frame: Frame): Place {
  const [text, parent] = [nodeAt(tree, at)?.text, parentOf(tree, at)];
  const twins = childrenOf(tree, parent).filter(
    (it) => it !== at && nodeAt(tree, it)?.text === text,
  );
  const known = [at, ...twins]
    .flatMap((it) => childrenOf(tree, it))
    .find((child) => nodeAt(tree, child)?.text === node.text);
  if (known) return [tree, known];
  if (!isEndAsPlayed(tree, at)) return appended([tree, at], node, frame);
  if (!text) return appended([withResultShelved(tree), at], node, frame);
  const [twin] = twins;
  const repeated: Place = twin
    ? [tree, twin]
    : appended([tree, parent], { text }, frameAt(tree, at));
  return appended(repeated, node, frame);
}

/** Plays on from `at` through `frames`. It is the same tree if it had those moves already. */
export const withLine = (tree: Tree, at: number, frames: Frame[]) =>
  frames.reduce<Place>(
    (place, frame) => withMove(place, { text: frame.last?.text ?? "" }, frame),
    [tree, at],
  );

/** `base` with every line of `other` that it lacks, and the place in it of `other`'s `at`. */
export function merged(base: Tree, other: Tree, at: number): Place {
  let tree = base;
  const places = [0];
  for (const [index, node] of other.study.nodes.entries()) {
    const step = withMove([tree, places[node.parent] ?? 0], node, frameAt(other, index + 1));
    tree = step[0];
    places.push(step[1]);
  }
  return [tree, places[at] ?? 0];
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

/** The same for an order that has another main line. */
function rearranged(tree: Tree, order: number[], at: number): Place {
  const [next, place] = renumbered(withResultShelved(tree), order, at);
  return [withResultRestored(next), place];
}

const everyMove = (tree: Tree) => tree.study.nodes.map((_, index) => index + 1);

/** Makes the path to `at` the main line. */
export const promoted = (tree: Tree, at: number) =>
  rearranged(tree, [...new Set([...pathTo(tree, at), ...everyMove(tree)])], at);

/** Takes out the move to `at` and all that follows it. */
export function pruned(tree: Tree, at: number) {
  const gone = new Set([at]);
  for (const step of everyMove(tree)) if (gone.has(parentOf(tree, step))) gone.add(step);
  const kept = everyMove(tree).filter((step) => !gone.has(step));
  return (lineAfter(tree, 0).includes(at) ? rearranged : renumbered)(
    tree,
    kept,
    parentOf(tree, at),
  );
}
