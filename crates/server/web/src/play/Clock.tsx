import { useEffect, useState } from "preact/hooks";
import { decimal } from "../words";

const LOW_MS = 10_000;

/** A clock that showed `remaining` at the time `since`. */
export function Clock(props: { remaining: number; since: number; isRunning: boolean }) {
  const { remaining, since, isRunning } = props;
  const [, setNow] = useState(0);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, [isRunning]);
  const ms = Math.max(0, remaining - (isRunning ? Date.now() - since : 0));
  const digits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return (
    <span class={`clock ${isRunning ? "running" : ""} ${ms < LOW_MS ? "low" : ""}`} role="timer">
      {digits(ms / 60_000)}:{digits((ms / 1000) % 60)}
      {ms < LOW_MS && <small>{decimal((Math.floor(ms / 100) % 10) / 10, 1).slice(1)}</small>}
    </span>
  );
}
