// The game under analysis, and where its changes go.

import { useRef, useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Catalog, Game, Side, Tree } from "../api/types";
import { useTask } from "../hooks";
import { report } from "../parts/Problem";
import { type Route, setupOf } from "../routes";
import { recall, remember } from "../storage";
import type { Place } from "../tree";

export interface Source {
  tree: Tree;
  /** The study in the library that takes every change. Other changes are a draft of this tab's. */
  stored?: Pick<Game, "id" | "revision">;
  /** What the draft is kept under. */
  key: string;
  viewer: Side;
}

const draftKey = ({ id, revision }: Pick<Game, "id" | "revision">) => `draft ${id} ${revision}`;

async function load({ path, query }: Route, catalog: Catalog): Promise<Source> {
  const [id, match, number] = [path[1], query.get("match"), query.get("number") ?? ""];
  if (id) {
    const { study, frames, play, ...stored } = await ask("GET /api/games/{id}", { path: { id } });
    const [tree, key] = [{ study, frames }, draftKey(stored)];
    return play ? { tree, key, viewer: play.side } : { tree, key, stored, viewer: "first" };
  }
  if (match) {
    const { study, frames } = await ask("GET /api/matches/{id}/games/{number}", {
      path: { id: match, number },
    });
    return { tree: { study, frames }, key: `draft ${match} ${number}`, viewer: "first" };
  }
  const { setup, frames } = await ask("POST /api/line", {
    body: { setup: setupOf(query, catalog) },
  });
  const study = { setup, tags: [], comments: [], nodes: [] };
  return { tree: { study, frames }, key: `draft ${JSON.stringify(setup)}`, viewer: "first" };
}

export function useDocument(route: Route, catalog: Catalog) {
  const [source, setSource] = useState<Source>();
  const [error, setError] = useState<unknown>();
  const isChanging = useRef(false);
  useTask(
    "load",
    async () => {
      const loaded = await load(route, catalog);
      const draft = recall<Tree>(loaded.key, "sessionStorage");
      setSource(draft ? { ...loaded, tree: draft, stored: undefined } : loaded);
    },
    setError,
  );

  /** Stores `tree`. What the library will not take becomes a draft, so it is not lost. */
  async function keep(old: Source, tree: Tree): Promise<Source> {
    const replace = ({ id, revision }: Pick<Game, "id" | "revision">) =>
      ask("PUT /api/games/{id}", { path: { id }, body: { revision, study: tree.study } });
    const stored = old.stored && (await replace(old.stored).catch(report));
    if (stored) return { ...old, tree, stored, key: draftKey(stored) };
    remember(old.key, tree, "sessionStorage");
    return { ...old, tree, stored: undefined };
  }

  /** Makes one change at a time, and shows it once it is kept. Says whether it was made. */
  async function change(make: () => Place | Promise<Place>, onShown: (at: number) => void) {
    if (!source || isChanging.current) return false;
    isChanging.current = true;
    try {
      const [tree, at] = await make();
      report();
      if (tree !== source.tree) setSource(await keep(source, tree));
      onShown(at);
      return true;
    } catch (error) {
      report(error);
      return false;
    } finally {
      isChanging.current = false;
    }
  }
  return { source, error, change };
}
