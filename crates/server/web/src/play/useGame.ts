// A game against the engine, kept in step with the server and with other tabs.

import { useState } from "preact/hooks";
import { get, isRefusal, post, stream } from "../api/client";
import type { Game, Thought } from "../api/types";
import { useTask } from "../hooks";
import { report } from "../parts/Problem";
import { preferences } from "../preferences";
import { address } from "../routes";
import { frameAt } from "../tree";

const POLL_MS = 1000;

const isEnginesTurn = (game: Game) =>
  Boolean(game.play && !game.play.verdict && game.play.legal.length === 0);

export function useGame(id: string) {
  const path = address(["games", id]);
  /** `since` is when the clocks read as they do in `game`. */
  const [known, setKnown] = useState<{ game: Game; since: number }>();
  const [error, setError] = useState<unknown>();
  /** The engine's latest thought, and the position that it is about. */
  const [thinking, setThinking] = useState<{ at: number; thought: Thought }>();
  const game = known?.game;

  const accept = (next: Game) =>
    setKnown((old) => {
      if (!old || next.revision > old.game.revision) return { game: next, since: Date.now() };
      // The server charges the engine only when it has moved.
      const isTicking = next.revision === old.game.revision && next.play?.running;
      return isTicking && !isEnginesTurn(next) ? { game: next, since: Date.now() } : old;
    });
  // The next poll brings whatever another tab did.
  const reportUnlessConflict = (error: unknown) => isRefusal(error, "conflict") || report(error);

  useTask(
    path,
    async (signal) => {
      if (!game || !document.hidden) accept(await get<Game>(path, signal));
      return POLL_MS;
    },
    game ? report : setError,
  );

  useTask(
    game !== undefined && isEnginesTurn(game) && `${game.revision}`,
    async (signal) => {
      const [at, revision] = [game?.study.nodes.length ?? 0, game?.revision];
      setKnown((old) => old && { ...old, since: Date.now() });
      const observe = (thought: Thought) => setThinking({ at, thought });
      accept(await stream<Thought, Game>(`${path}/reply`, { revision }, signal, observe));
    },
    reportUnlessConflict,
  );

  /** Says whether it was done. */
  async function act(action: "move" | "takeback" | "resign", text?: string) {
    const move = action === "move" && { text, lang: preferences.lang };
    try {
      accept(await post<Game>(`${path}/actions`, { action, revision: game?.revision, ...move }));
      if (action === "takeback") setThinking(undefined);
      report();
      return true;
    } catch (error) {
      report(error);
      return false;
    }
  }

  const turn = game && frameAt(game, game.study.nodes.length).turn;
  return { game, since: known?.since ?? 0, turn, error, thinking, act };
}
