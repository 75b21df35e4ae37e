// A result belongs to the moves that led to it. When another line becomes the main one, the result
// goes into a comment at the end of its own line, from where it can come back.

import type { Study, Tree } from "../api/types";
import { lineAfter, nodeAt, tagOf } from "../tree";

const MARK = "[%played]";
/** The tags, beside `Result`, that tell of the game's end. */
const ENDING_TAGS = ["Termination", "Ending", "Reason", "PlyCount"];

const isMarked = (comment: string) => comment.includes(MARK);
const endOf = (tree: Tree) => lineAfter(tree, 0).at(-1) ?? 0;
const commentsAt = (tree: Tree, at: number) =>
  (at ? nodeAt(tree, at)?.comments : tree.study.comments) ?? [];

/** Whether the main line is a game that was played, and ends at `at`. A bare board has no tags. */
export function isEndAsPlayed(tree: Tree, at: number) {
  const { tags, comments, nodes } = tree.study;
  const isRearranged = [comments, ...nodes.map((node) => node.comments ?? [])]
    .flat()
    .some(isMarked);
  return tags.length > 0 && !isRearranged && at === endOf(tree);
}

function withEnding(tree: Tree, result: string, ending: Study["tags"], comments: string[]): Tree {
  const [{ study }, end] = [tree, endOf(tree)];
  const others = study.tags.filter(([name]) => !ENDING_TAGS.includes(name));
  const place = others.findIndex(([name]) => name.toLowerCase() === "result");
  const tags = others.toSpliced(place < 0 ? others.length : place, 1, ["Result", result]);
  const nodes = study.nodes.map((node, index) =>
    index + 1 === end ? { ...node, comments } : node,
  );
  const preface = end ? study.comments : comments;
  return { ...tree, study: { ...study, tags: [...tags, ...ending], nodes, comments: preface } };
}

/** The same game with its result in a comment, such as `1-0 [%played] [%Termination normal]`. */
export function withResultShelved(tree: Tree): Tree {
  const end = endOf(tree);
  if (!isEndAsPlayed(tree, end)) return tree;
  const commands = tree.study.tags
    .filter(([name]) => ENDING_TAGS.includes(name))
    .map(([name, value]) => `[%${name} ${value.replace(/[[\]]/g, "")}]`);
  const comment = [tagOf(tree.study, "Result"), MARK, ...commands].join(" ").trim();
  return withEnding(tree, "*", [], [...commentsAt(tree, end), comment]);
}

/** The same game with its result back, if the main line is again the one that was played. */
export function withResultRestored(tree: Tree): Tree {
  const comments = commentsAt(tree, endOf(tree));
  const shelved = comments.find(isMarked);
  if (!shelved) return tree;
  const [before = "", commands = ""] = shelved.split(MARK);
  const [, prose = "", result = "*"] = /^(.*?)\s*(1-0|0-1|1\/2-1\/2)?\s*$/s.exec(before) ?? [];
  const ending = [...commands.matchAll(/\[%(\w+)\s([^\]]*)\]/g)].map(
    ([, name = "", value = ""]): [string, string] => [name, value.replace(/\s/g, " ")],
  );
  const rest = comments.flatMap((comment) => (comment === shelved ? prose || [] : comment));
  return withEnding(tree, result, ending, rest);
}
