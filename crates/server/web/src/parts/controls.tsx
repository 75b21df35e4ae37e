// Small controls that several pages share.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { GameName } from "../api/types";
import { t } from "../preferences";
import { decimal } from "../words";
import { IconButton } from "./Icon";

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [T, ComponentChildren][];
  onChange: (value: T) => void;
}

/** One of a few options, side by side. */
export function Choice<T extends string | number>(props: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      {props.options.map(([value, text]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function Select({ label, value, options, onChange }: ChoiceProps<string>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch(props: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={props.on} onChange={() => props.onChange(!props.on)} />
      {props.label}
    </label>
  );
}

/** A field for typing a move. `onMove` says whether it was played. */
export function MoveBox(props: { game: GameName; onMove: (text: string) => Promise<boolean> }) {
  const [text, setText] = useState("");
  const label = t.typeMove;
  const example = props.game === "chess" ? t.moveExamples : "c3, c3d4e5";
  const submit = async (event: Event) => {
    event.preventDefault();
    if (text.trim() && (await props.onMove(text))) setText((now) => (now === text ? "" : now));
  };
  return (
    <form class="move-box" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={`${label}: ${example}`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
      />
    </form>
  );
}

/** The lines in one answer of a list. */
const PAGE = 50;

export function Pager(props: { offset: number; total: number; onChange: (to: number) => void }) {
  const { offset, total, onChange } = props;
  if (total <= PAGE && offset === 0) return null;
  return (
    <div class="pager">
      <IconButton
        name="back"
        label={t.previousPage}
        disabled={offset === 0}
        onClick={() => onChange(offset - PAGE)}
      />
      {decimal(offset + 1)}–{decimal(Math.min(offset + PAGE, total))} / {decimal(total)}
      <IconButton
        name="forward"
        label={t.nextPage}
        disabled={offset + PAGE >= total}
        onClick={() => onChange(offset + PAGE)}
      />
    </div>
  );
}

/** Names with their values. Those with no value are left out. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
