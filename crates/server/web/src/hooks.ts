import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Call, Question } from "./api/calls";
import { ask, isRefusal } from "./api/client";
import { recall, remember } from "./storage";

const RETRY_MS = 1500;

/** A box that always holds this render's `value`, for listeners that outlive the render. */
export function useLatest<T>(value: T) {
  const box = useRef(value);
  box.current = value;
  return box;
}

/** State that the browser remembers. */
export function useRemembered<T>(key: string, initial: T) {
  const [value, setValue] = useState(() => recall<T>(key) ?? initial);
  const set = (next: T) => {
    remember(key, next);
    setValue(next);
  };
  return [value, set] as const;
}

/**
 * Runs `task` for each new `key` that is not false, and aborts it for the next. A task that finds
 * the server away or busy is tried again, and so is one that gives the milliseconds to wait.
 */
export function useTask(
  key: string | false,
  task: (signal: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
) {
  const latest = useLatest({ task, onError });
  useEffect(() => {
    if (key === false) return;
    const controller = new AbortController();
    const { signal } = controller;
    const run = async () => {
      if (signal.aborted) return;
      const pause = await latest.current.task(signal).catch((error) => {
        if (!signal.aborted) latest.current.onError(error);
        return isRefusal(error, "offline") || isRefusal(error, "busy") ? RETRY_MS : undefined;
      });
      if (typeof pause === "number") setTimeout(run, pause);
    };
    run();
    return () => controller.abort();
  }, [key]);
}

interface Asking<T> {
  /** The milliseconds after which to ask again, if at all. */
  refresh?: (data: T) => number | undefined;
  /** Asks again whenever it changes. */
  version?: number;
}

/** The API's latest answer. It is `fresh` unless it answers an earlier question. */
export function useAnswer<C extends Call>(
  call: C,
  question: Question<C>,
  { refresh, version }: Asking<Answer<C>> = {},
) {
  const key = JSON.stringify([call, question, version]);
  const [state, setState] = useState<{ key?: string; data?: Answer<C>; error?: unknown }>({});
  useTask(
    key,
    async (signal) => {
      const data = await ask(call, question, signal);
      setState({ key, data });
      return refresh?.(data);
    },
    (error) => setState((old) => ({ ...old, error })),
  );
  return {
    data: state.data,
    fresh: state.key === key ? state.data : undefined,
    error: state.error,
  };
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
) {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Name]) => latest.current(event);
    addEventListener(name, listen);
    return () => removeEventListener(name, listen);
  }, [name]);
}

/** Whether `event` belongs to a field. An empty move box lets the arrow keys through. */
export function isForField({ target }: Event, isArrow = false) {
  if (!(target instanceof HTMLElement) || !target.matches("input, textarea, select")) return false;
  return !(isArrow && target.matches(".move-box input:placeholder-shown, [type=checkbox]"));
}

export function useKeys(actions: Record<string, () => void>) {
  useWindowEvent("keydown", (event) => {
    const action = actions[event.key];
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isChord || isForField(event, event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    action();
  });
}
