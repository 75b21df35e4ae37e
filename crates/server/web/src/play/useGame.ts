// A game against the engine, kept in step with the server and with other tabs.

import { useRef, useState } from "preact/hooks";
import { ask, isRefusal, stream } from "../api/client";
import type { Game, Thought } from "../api/types";
import { useTask } from "../hooks";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { frameAt } from "../tree";

const POLL_MS = 1000;

const isEnginesTurn = (game: Game) =>
  Boolean(game.play && !game.play.verdict && game.play.legal.length === 0);

/** Says whether it was done. */
export type Act = (action: "move" | "takeback" | "resign", text?: string) => Promise<boolean>;

export function useGame(id: string) {
  const path = { id };
  /** `since` is when the clocks read as they do in `game`. */
  const [known, setKnown] = useState<{ game: Game; since: number }>();
  const [error, setError] = useState<unknown>();
  /** The engine's latest thought about each position. */
  const [thoughts, setThoughts] = useState<Record<string, Thought>>({});
  const [isTakingBack, setTakingBack] = useState(false);
  const isActing = useRef(false);
  const game = known?.game;

  const accept = (next: Game) =>
    setKnown((old) => {
      if (!old || next.revision > old.game.revision) return { game: next, since: Date.now() };
      const isTicking = next.revision === old.game.revision && next.play?.running;
      return isTicking ? { game: next, since: Date.now() } : old;
    });
  // The next poll brings whatever another tab did.
  const reportUnlessConflict = (error: unknown) => isRefusal(error, "conflict") || report(error);

  useTask(
    id,
    async (signal) => {
      if (!game || !document.hidden) accept(await ask("GET /api/games/{id}", { path }, signal));
    },
    game ? report : setError,
    POLL_MS,
  );

  useTask(
    game !== undefined && isEnginesTurn(game) && `${game.revision}`,
    async (signal) => {
      if (!game) return;
      const [{ position }, { revision }] = [frameAt(game, game.study.nodes.length), game];
      const observe = (thought: Thought) => setThoughts((old) => ({ ...old, [position]: thought }));
      accept(
        await stream("POST /api/games/{id}/reply", { path, body: { revision } }, signal, observe),
      );
    },
    reportUnlessConflict,
  );

  const act: Act = async (action, text = "") => {
    if (!game || isActing.current) return false;
    const send = ({ revision }: Game) => {
      const body =
        action === "move"
          ? { action, revision, text, lang: t.serverLanguage }
          : { action, revision };
      return ask("POST /api/games/{id}/actions", { path, body });
    };
    // The engine's move may cross a takeback or a resignation, which is meant all the same.
    const afterReply = async (error: unknown) => {
      if (action === "move" || !isEnginesTurn(game) || !isRefusal(error, "conflict")) throw error;
      const now = await ask("GET /api/games/{id}", { path });
      if (now.revision !== game.revision + 1 || now.frames.length < game.frames.length) throw error;
      return send(now);
    };
    isActing.current = action !== "move";
    setTakingBack(action === "takeback");
    const next = await send(game).catch(afterReply).catch(report);
    isActing.current = false;
    setTakingBack(false);
    if (!next) return false;
    accept(next);
    report();
    return true;
  };

  const turn = game && frameAt(game, game.study.nodes.length).turn;
  return { game, since: known?.since ?? 0, turn, error, thoughts, isTakingBack, act };
}
