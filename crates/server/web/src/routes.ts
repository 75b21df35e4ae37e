// Addresses within the app. They live in the fragment, so the server has one page to serve.

import type { Catalog, Setup } from "./api/types";

export interface Route {
  path: string[];
  query: URLSearchParams;
}

export type Query = Record<string, string | number | boolean | null | undefined>;

export function currentRoute(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  const decoded = (part: string) => new URLSearchParams(`part=${part}`).get("part") ?? "";
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

/** A path and a query, for a page or for the API. */
export function address(path: (string | number)[], query: Query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return path.map(encodeURIComponent).join("/") + (given.length ? `?${search}` : "");
}

export const link = (path: (string | number)[], query?: Query) => `#/${address(path, query)}`;

export const go = (target: string) => location.assign(target);

/** Replaces the address, so that Back leads to the page before. */
export const redirect = (target: string) => location.replace(target);

/** Gives the page that is shown another address, without opening it anew. */
export const relabel = (target: string) =>
  history.replaceState(null, "", target || location.pathname);

export const setupLink = (page: string, setup: Setup) => {
  const { game, rules, armies, chess960, position } = setup;
  return link([page], { game, rules, armies, chess960, position, pieces: armies && setup.pieces });
};

export const setupOf = (query: URLSearchParams, catalog: Catalog): Setup => ({
  game: query.get("game") === "towers" ? "towers" : "chess",
  rules: query.get("rules"),
  armies: query.get("armies"),
  chess960: query.has("chess960"),
  position: query.get("position"),
  pieces: query.get("pieces") ?? catalog.pieces,
});
