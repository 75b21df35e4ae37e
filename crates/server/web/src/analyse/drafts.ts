// Work that the library does not have. The browser keeps it until it is saved or discarded.

import type { Game, Side, Tree } from "../api/types";
import { forget, recall, recallAll, remember } from "../storage";

export interface Source {
  tree: Tree;
  /** The position on the board. */
  at: number;
  viewer: Side;
  /** The game of the library that was opened, if one was. */
  id?: number;
  /** The study in the library that takes every change. */
  stored?: Pick<Game, "id" | "revision">;
}

export interface Draft extends Source {
  name: string;
  /** When it was written, which also shows whether another tab has written it since. */
  changed: number;
}

const keyOf = (name: string) => `draft.${name}`;

export const draftNamed = (name: string) => recall<Draft>(keyOf(name));

/** The latest first. */
export const allDrafts = () => recallAll<Draft>(keyOf("")).sort((a, b) => b.changed - a.changed);

const isUntouched = (draft: Draft) => draftNamed(draft.name)?.changed === draft.changed;

/** Writes `source` over `old`, or beside it if another tab has changed that. It can fail. */
export function writeDraft(source: Source, old?: Draft) {
  const name = old && isUntouched(old) ? old.name : crypto.randomUUID();
  const draft = { ...source, name, changed: Math.max(Date.now(), (old?.changed ?? 0) + 1) };
  return remember(keyOf(name), draft) ? draft : undefined;
}

export function discardDraft(draft?: Draft) {
  if (draft && isUntouched(draft)) forget(keyOf(draft.name));
}
