// Talking to the server.

/** Why a request failed: one of the server's codes, or `offline`. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    cause = "",
  ) {
    super(cause);
  }
}

export const isRefusal = (error: unknown, code: string) =>
  error instanceof Refusal && error.code === code;

/** Says `online` whenever the server answers. */
export const connection = new EventTarget();

function lost(error: unknown): never {
  throw error instanceof TypeError ? new Refusal("offline") : error;
}

async function send(method: string, path: string, body?: unknown, signal?: AbortSignal) {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/${path}`, {
    method,
    signal,
    headers: { "Content-Type": isFile ? "text/plain" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(lost);
  connection.dispatchEvent(new Event("online"));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(refusal.code, refusal.error);
}

async function ask<T>(...request: Parameters<typeof send>): Promise<T> {
  const response = await send(...request);
  const isJson = response.headers.get("Content-Type") === "application/json";
  return (isJson ? response.json() : response.text()).catch(lost);
}

export const get = <T>(path: string, signal?: AbortSignal) =>
  ask<T>("GET", path, undefined, signal);
export const post = <T>(path: string, body: unknown, signal?: AbortSignal) =>
  ask<T>("POST", path, body, signal);
export const put = <T>(path: string, body: unknown) => ask<T>("PUT", path, body);
export const remove = (path: string) => ask<string>("DELETE", path);

/** Follows a search to its result. Aborting `signal` stops the search. */
export async function stream<Progress, Result>(
  path: string,
  body: unknown,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void = () => {},
): Promise<Result> {
  const response = await send("POST", path, body, signal);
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
      if (name === "error") throw new Refusal(data.code, data.error);
    }
  }
}
