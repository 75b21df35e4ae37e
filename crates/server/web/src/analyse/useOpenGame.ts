// Opening the game that an address names.

import { useLayoutEffect, useState } from "preact/hooks";
import { ask, Refusal } from "../api/client";
import type { Catalog, Tree } from "../api/types";
import { useRedraw, useTask, useWindowEvent } from "../hooks";
import { link, type Route, relabel, setupOf } from "../routes";
import { lineAfter } from "../tree";
import { allDrafts, type Draft, draftNamed, type Source } from "./drafts";
import { OpenGame } from "./OpenGame";

function resumed(draft: Draft) {
  const { name, changed, ...source } = draft;
  return new OpenGame(source, draft);
}

async function open({ path, query }: Route, catalog: Catalog) {
  const opened = ({ study, frames }: Tree, rest?: Partial<Source>) => {
    const tree = { study, frames };
    const at = lineAfter(tree, 0)[Number(query.get("ply")) - 1] ?? 0;
    return new OpenGame({ tree, at, viewer: "first", ...rest });
  };
  const [name, match] = [query.get("draft"), query.get("match")];
  if (name) {
    const draft = draftNamed(name);
    if (!draft) throw new Refusal("not_found");
    return resumed(draft);
  }
  if (path[1]) {
    const unsent = allDrafts().find((draft) => `${draft.stored?.id}` === path[1]);
    if (unsent) return resumed(unsent);
    const game = await ask("GET /api/games/{id}", { path: { id: path[1] } });
    const { id, revision, play } = game;
    return opened(game, play ? { id, viewer: play.side } : { id, stored: { id, revision } });
  }
  if (match) {
    const path = { id: match, number: query.get("number") ?? "" };
    return opened(await ask("GET /api/matches/{id}/games/{number}", { path }));
  }
  const { setup, frames } = await ask("POST /api/line", {
    body: { setup: setupOf(query, catalog) },
  });
  return opened({ study: { setup, tags: [], comments: [], nodes: [] }, frames });
}

export function useOpenGame(route: Route, catalog: Catalog) {
  const [game, setGame] = useState<OpenGame>();
  const [error, setError] = useState<unknown>();
  const [origin] = useState(location.hash);
  const redraw = useRedraw();
  useTask("open", () => open(route, catalog).then(setGame), setError);
  useLayoutEffect(() => {
    if (game) game.onChange = redraw;
  }, [game]);

  // A draft has an address of its own, so that the one it came from stays as it was.
  const draft = game?.source.stored ? undefined : game?.draft?.name;
  useLayoutEffect(() => {
    if (game) relabel(draft ? link(["analyse"], { draft }) : origin);
  }, [draft]);
  useWindowEvent("beforeunload", (event) => game?.isAtRisk && event.preventDefault());
  return { game, error };
}
