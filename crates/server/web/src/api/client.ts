// Talking to the server.

import { address } from "../routes";
import type { Answer, Call, Question } from "./calls";
import type { Code, Refused } from "./types";

/** Why a request failed: one of the server's codes, or `offline`. */
export class Refusal extends Error {
  constructor(
    readonly code: Code | "offline",
    cause = "",
    /** The cause under the code of each language, unless it is the system's own. */
    readonly translations: Record<string, string> = {},
  ) {
    super(cause);
  }

  static from({ code, error, translations }: Refused) {
    return new Refusal(code, error, translations);
  }
}

export const isRefusal = (error: unknown, code: Refusal["code"]) =>
  error instanceof Refusal && error.code === code;

/** Says `online` whenever the server answers. */
export const connection = new EventTarget();

function lost(error: unknown): never {
  throw error instanceof TypeError ? new Refusal("offline") : error;
}

interface AnyQuestion {
  path?: Record<string, string | number>;
  query?: Parameters<typeof address>[1];
  body?: unknown;
}

async function send(call: Call, { path, query, body }: AnyQuestion, signal?: AbortSignal) {
  const [method, route = ""] = call.split(" ");
  const parts = route.split("/").map((part) => path?.[part.replace(/[{}]/g, "")] ?? part);
  const isFile = body instanceof Blob;
  const response = await fetch(address(parts, query), {
    method,
    signal,
    headers: { "Content-Type": isFile ? "text/plain" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(lost);
  connection.dispatchEvent(new Event("online"));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw Refusal.from(refusal);
}

export async function ask<C extends Call>(
  call: C,
  question: Question<C>,
  signal?: AbortSignal,
): Promise<Answer<C>> {
  const response = await send(call, question as AnyQuestion, signal);
  const isJson = response.headers.get("Content-Type") === "application/json";
  return (isJson ? response.json() : response.text()).catch(lost);
}

/** Follows a search to its result. Aborting `signal` stops the search. */
export async function stream<C extends Call, Progress>(
  call: C,
  question: Question<C>,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void = () => {},
): Promise<Answer<C>> {
  const response = await send(call, question as AnyQuestion, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const piece = await reader?.read().catch(lost);
    signal.throwIfAborted();
    if (!piece || piece.done) throw new Refusal("offline");
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const [, name, json] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      const data = json && JSON.parse(json);
      if (name === "progress") onProgress(data);
      if (name === "done") return data;
      if (name === "error") throw Refusal.from(data);
    }
  }
}
