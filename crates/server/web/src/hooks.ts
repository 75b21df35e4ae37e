import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Answer, Call, Question } from "./api/calls";
import { ask, isRefusal } from "./api/client";
import { currentRoute, link, type Query, relabel } from "./routes";
import { recall, remember } from "./storage";

export const RETRY_MS = 1500;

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

export function useRedraw() {
  const [, redraw] = useReducer((count: number, _: unknown) => count + 1, 0);
  return () => redraw(undefined);
}

/** State that is the query of the address, so that Back and a reload bring it again. */
export function useQuery<T extends Query>() {
  const [query, setQuery] = useState(() => Object.fromEntries(currentRoute().query) as T);
  const change = (part: T) => {
    const next = { ...query, ...part };
    relabel(link(currentRoute().path, next));
    setQuery(next);
  };
  return [query, change] as const;
}

/** An action that leaves the page, and so is done once however often it is asked, unless it fails. */
export function useAction(action: () => Promise<unknown>, onError: (error: unknown) => void) {
  const isDone = useRef(false);
  return () => {
    if (isDone.current) return;
    isDone.current = true;
    action().catch((error) => {
      isDone.current = false;
      onError(error);
    });
  };
}

/**
 * Runs `task` for each new `key` that is not false, and aborts it for the next. A task that finds
 * the server away or busy is tried again. With `every`, it is run again after so many milliseconds,
 * whatever came of it.
 */
export function useTask(
  key: string | false,
  task: (signal: AbortSignal) => Promise<unknown>,
  onError: (error: unknown) => void,
  every?: number,
) {
  const latest = useLatest({ task, onError });
  useEffect(() => {
    if (key === false) return;
    const controller = new AbortController();
    const { signal } = controller;
    const run = async () => {
      if (signal.aborted) return;
      let pause = every;
      await latest.current.task(signal).catch((error) => {
        if (!signal.aborted) latest.current.onError(error);
        if (isRefusal(error, "offline") || isRefusal(error, "busy")) pause ??= RETRY_MS;
      });
      if (pause) setTimeout(run, pause);
    };
    run();
    return () => controller.abort();
  }, [key]);
}

interface Asking {
  /** The milliseconds after which to ask again, if at all. */
  every?: number;
  /** Asks again whenever it changes. */
  version?: number | string;
}

/** The API's latest answer. It is `fresh` unless it answers an earlier question. */
export function useAnswer<C extends Call>(
  call: C,
  question: Question<C>,
  { every, version }: Asking = {},
) {
  const key = JSON.stringify([call, question, version]);
  const [state, setState] = useState<{ key?: string; data?: Answer<C>; error?: unknown }>({});
  useTask(
    key,
    async (signal) => setState({ key, data: await ask(call, question, signal) }),
    // What is gone is no longer shown. After any other failure the last answer is the best there is.
    (error) => setState((old) => (isRefusal(error, "not_found") ? { error } : { ...old, error })),
    every,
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

/** Whether `event` belongs to a field that is typed in. */
export const isForField = ({ target }: Event) =>
  target instanceof HTMLElement && target.matches("input:not([type=checkbox]), textarea, select");

export const isChord = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;

/** Keys such as `Home`, `l` and `Ctrl+z`. An empty move box lets them through. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  useWindowEvent("keydown", (event) => {
    const { key, target, shiftKey, altKey } = event;
    const chord = `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
    const action = actions[isChord(event) ? chord : key];
    const isIdle = target instanceof Element && target.matches(".move-box :placeholder-shown");
    if (!action || altKey || (isForField(event) && !isIdle)) return;
    event.preventDefault();
    action();
  });
}
