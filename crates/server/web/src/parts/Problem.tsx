// Errors, in words.

import { useLayoutEffect, useState } from "preact/hooks";
import { connection, isRefusal } from "../api/client";
import { useWindowEvent } from "../hooks";
import { t } from "../preferences";
import { errorText } from "../words";
import { IconButton } from "./Icon";

declare global {
  interface WindowEventMap {
    problem: CustomEvent<unknown>;
  }
}

/** Shows `error` over the page, or with none takes the last one away. */
export function report(error?: unknown) {
  dispatchEvent(new CustomEvent("problem", { detail: error }));
}

/** Words of the system's or of a record's, which are English, folded away. */
export const TechnicalDetails = ({ text }: { text: string }) => (
  <details>
    <summary>{t.technicalDetails}</summary>
    <span lang="en">{text}</span>
  </details>
);

export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  const { sentence, cause, english } = errorText(error);
  return (
    <div class="problem" role="alert">
      <strong>{sentence}</strong> {cause}
      {english && (t.serverLanguage === "en" ? english : <TechnicalDetails text={english} />)}
    </div>
  );
}

/** A page whose data has not come, or cannot. */
export const Pending = ({ error }: { error: unknown }) => (
  <main class="sheet" aria-busy={!error}>
    <Problem error={error} />
  </main>
);

export function Toast() {
  const [error, setError] = useState<unknown>();
  useWindowEvent("problem", (event) => setError(event.detail));
  useWindowEvent("hashchange", () => setError(undefined));
  useLayoutEffect(() => {
    const recover = () => setError((old: unknown) => (isRefusal(old, "offline") ? undefined : old));
    connection.addEventListener("online", recover);
    return () => connection.removeEventListener("online", recover);
  }, []);
  if (!error) return null;
  return (
    <div class="toast">
      <Problem error={error} />
      <IconButton name="close" label={t.close} onClick={() => report()} />
    </div>
  );
}
