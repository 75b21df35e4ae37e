// Small controls that several pages share.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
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

interface TextProps {
  label: string;
  value?: string;
  type?: "search" | "date";
  onChange: (value: string) => void;
}

export function TextField({ label, value = "", type = "search", onChange }: TextProps) {
  // A date field is empty until it is whole, and would be cleared by being told so.
  const [initial] = useState(value);
  const content = type === "date" ? { defaultValue: initial, max: "9999-12-31" } : { value };
  const isTyped = (text: string) => type === "date" && text.startsWith("0");
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...({ type } as { type: "search" })}
        {...content}
        onInput={({ currentTarget: { value } }) => onChange(isTyped(value) ? "" : value)}
      />
    </label>
  );
}

/** The lines in one answer of a list. */
const PAGE = 50;

export function Pager(props: { offset?: number; total: number; onChange: (to: number) => void }) {
  const { total, onChange } = props;
  const offset = Number(props.offset ?? 0);
  // The list may have shrunk.
  useEffect(() => {
    if (offset > 0 && offset >= total) onChange(Math.max(Math.ceil(total / PAGE) - 1, 0) * PAGE);
  }, [total]);
  if (total <= PAGE && offset === 0) return null;
  return (
    <div class="pager">
      <IconButton
        name="back"
        label={t.previousPage}
        disabled={offset === 0}
        onClick={() => onChange(Math.max(offset - PAGE, 0))}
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
