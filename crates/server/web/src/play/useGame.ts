// A game against the engine, kept in step with the server and with other tabs.

import { useState } from "preact/hooks";
import { ask, isRefusal, stream } from "../api/client";
import type { Game, Thought } from "../api/types";
import { useTask } from "../hooks";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { frameAt } from "../tree";

const POLL_MS = 1000;

const isEnginesTurn = (game: Game) =>
  Boolean(game.play && !game.play.verdict && game.play.legal.length === 0);

export function useGame(id: string) {
  const path = { id };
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
    id,
    async (signal) => {
      if (!game || !document.hidden) accept(await ask("GET /api/games/{id}", { path }, signal));
      return POLL_MS;
    },
    game ? report : setError,
  );

  useTask(
    game !== undefined && isEnginesTurn(game) && `${game.revision}`,
    async (signal) => {
      const [at, revision] = [game?.study.nodes.length ?? 0, game?.revision ?? 0];
      setKnown((old) => old && { ...old, since: Date.now() });
      const observe = (thought: Thought) => setThinking({ at, thought });
      accept(
        await stream("POST /api/games/{id}/reply", { path, body: { revision } }, signal, observe),
      );
    },
    reportUnlessConflict,
  );

  /** Says whether it was done. */
  async function act(action: "move" | "takeback" | "resign", text = "") {
    const revision = game?.revision ?? 0;
    const body =
      action === "move" ? { action, revision, text, lang: t.serverLanguage } : { action, revision };
    try {
      accept(await ask("POST /api/games/{id}/actions", { path, body }));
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
