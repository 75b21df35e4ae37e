// The field for typing a move. Typing anywhere on the page goes into it.

import { useRef, useState } from "preact/hooks";
import type { GameName } from "../api/types";
import { isChord, isForField, useLatest, useWindowEvent } from "../hooks";
import { t } from "../preferences";

/** An `f` that nothing follows for so long is the key that flips the board, and no file. */
const LONE_KEY_MS = 700;

interface Props {
  game: GameName;
  /** Says whether the move was played. */
  onMove: (text: string) => Promise<boolean>;
  onFlip?: () => void;
}

export function MoveBox({ game, onMove, onFlip }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const latest = useLatest({ text, onFlip });
  const flipping = useRef<ReturnType<typeof setTimeout>>(undefined);
  useWindowEvent("keydown", (event) => {
    clearTimeout(flipping.current);
    if (event.key === "Escape") field.current?.blur();
    if (isChord(event) || isForField(event) || !/^[a-hA-Z0-9]$/.test(event.key)) return;
    field.current?.focus({ preventScroll: true });
    if (event.key !== "f" || !onFlip) return;
    flipping.current = setTimeout(() => {
      if (latest.current.text !== "f") return;
      setText("");
      field.current?.blur();
      latest.current.onFlip?.();
    }, LONE_KEY_MS);
  });
  const submit = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    // The next move may be typed before this one is answered.
    setText("");
    if (!(await onMove(text))) setText((now) => now || text);
  };
  return (
    <form class="move-box" onSubmit={submit}>
      <input
        ref={field}
        aria-label={t.typeMove}
        placeholder={`${t.typeMove}: ${game === "chess" ? t.moveExamples : "c3, c3d4e5"}`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
      />
    </form>
  );
}
