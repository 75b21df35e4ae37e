// The engine's live opinion: its best lines, and the bar beside the board.

import { useState } from "preact/hooks";
import { stream } from "../api/client";
import type { Frame, Move, Setup, Side, Thought } from "../api/types";
import type { Arrow } from "../board/Board";
import { useTask } from "../hooks";
import { Switch } from "../parts/controls";
import { numberText } from "../parts/MoveList";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { ofSide } from "../sides";
import { decimal, moveText, scoreText } from "../words";

const LINES = [0, 1, 2];
const MOVETIME_MS = 30_000;
/** Someone who holds an arrow key down starts no search. */
const SETTLE_MS = 120;

/** The latest thought about the position after `moves`. */
export function useThought(setup: Setup, moves: string[], isOn: boolean) {
  const key = isOn && moves.join();
  const [latest, setLatest] = useState<{ key: unknown; thought: Thought }>();
  useTask(
    key,
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      const body = { setup, moves, lines: LINES.length, movetime_ms: MOVETIME_MS };
      const observe = (thought: Thought) => setLatest({ key, thought });
      observe(await stream("POST /api/analysis", { body }, signal, observe));
    },
    report,
  );
  return latest?.key === key ? latest.thought : undefined;
}

/** The worse a line is than the best, the thinner its arrow, down to none. */
export function lineArrows({ lines }: Thought): Arrow[] {
  return lines.flatMap(({ moves: [move], chances }, index) => {
    const weight = index ? 0.6 - 3 * ((lines[0]?.chances ?? 0) - chances) : 1;
    return move && weight > 0 ? { move, weight, color: index ? "grey" : "blue" } : [];
  });
}

/** The first side's share of the point, given that of `side`. */
export const firstSidesChances = (chances: number, side: Side) =>
  ofSide([chances, 1 - chances], side);

/** The bar stays where it was until there are new `chances`. */
export function EvaluationBar({ chances, viewer }: { chances?: number; viewer: Side }) {
  const [shown, setShown] = useState(0.5);
  if (chances !== undefined && chances !== shown) setShown(chances);
  return (
    <div class={`evaluation ${viewer}`} aria-hidden="true">
      <div style={{ height: `${100 * shown}%` }} />
    </div>
  );
}

interface Props {
  frame: Frame;
  thought?: Thought;
  isOn: boolean;
  onSwitch: (on: boolean) => void;
  onPlay: (moves: Move[]) => void;
}

export function EngineLines({ frame, thought, isOn, onSwitch, onPlay }: Props) {
  const best = thought?.lines[0];
  const numbered = (move: Move, index: number) => {
    const ply = index + ofSide([0, 1], frame.turn);
    if (index === 0) return `${numberText(frame)} ${moveText(move)}`;
    return `${ply % 2 ? "" : `${frame.number + ply / 2}. `}${moveText(move)}`;
  };
  return (
    <div class="engine">
      <header>
        <output>{best && scoreText(best.score, frame.turn)}</output>
        <small class="grow">
          {best && t.depthAndSpeed(thought.depth, decimal(thought.nodes / Math.max(thought.ms, 1)))}
        </small>
        <Switch label={t.engine} on={isOn} onChange={onSwitch} />
      </header>
      {isOn &&
        LINES.map((place) => {
          const line = thought?.lines[place];
          return (
            <div key={place} class="line">
              <b>{line && scoreText(line.score, frame.turn)}</b>
              {line?.moves.map((move, index, moves) => (
                <button
                  type="button"
                  key={index}
                  class="move"
                  onClick={() => onPlay(moves.slice(0, index + 1))}
                >
                  {numbered(move, index)}
                </button>
              ))}
            </div>
          );
        })}
    </div>
  );
}
