// Games and positions come in by pasting, by dropping, or from a file.

import { useRef, useState } from "preact/hooks";
import { ask, Refusal } from "../api/client";
import type { Imported } from "../api/types";
import { isForField, useWindowEvent } from "../hooks";
import { Icon, IconButton } from "../parts/Icon";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { go, link, setupLink } from "../routes";
import { decimal } from "../words";

declare global {
  interface WindowEventMap {
    /** Asks for files or text to be imported. */
    offer: CustomEvent<Blob[]>;
    imported: Event;
  }
}

const LARGEST_MEBIBYTES = 16;

const offer = (files: Blob[]) => dispatchEvent(new CustomEvent("offer", { detail: files }));

function contents(data: DataTransfer | null) {
  const text = data?.getData("text/plain");
  return data?.files.length ? [...data.files] : text ? [new Blob([text])] : [];
}

async function upload(files: Blob[]) {
  const all: Imported = { games: [], position: null, skipped: 0, problems: [] };
  for (const file of files) {
    if (file.size > LARGEST_MEBIBYTES << 20) {
      throw new Refusal("too_large", `> ${LARGEST_MEBIBYTES} MiB`);
    }
    const { games, position, skipped, problems } = await ask("POST /api/import", { body: file });
    all.games = all.games.concat(games);
    all.problems.push(...problems);
    all.skipped += skipped;
    all.position = position;
  }
  return all;
}

/** Takes whatever is pasted or dropped on any page, and says what came of it. */
export function DropZone() {
  const [state, setState] = useState<"hovering" | "reading" | Imported>();
  useWindowEvent("offer", async ({ detail: files }) => {
    setState(files.length ? "reading" : undefined);
    if (files.length === 0) return;
    const imported = await upload(files).catch(report);
    dispatchEvent(new Event("imported"));
    const isNews = imported && (imported.games.length > 1 || imported.problems.length > 0);
    setState(isNews ? imported : undefined);
    if (!imported) return;
    report();
    const [id, another] = imported.games;
    if (another) go(link(["library"]));
    else if (id) go(link(["analyse", id]));
    else if (imported.position) go(setupLink("analyse", imported.position));
  });
  useWindowEvent("paste", (event) => isForField(event) || offer(contents(event.clipboardData)));
  // A link that is dragged within the page is no game.
  const isOffer = ({ dataTransfer }: DragEvent) =>
    dataTransfer?.types.includes("Files") || !dataTransfer?.types.includes("text/uri-list");
  useWindowEvent("dragover", (event) => {
    if (!isOffer(event)) return;
    event.preventDefault();
    setState("hovering");
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget || setState(undefined));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (isOffer(event)) offer(contents(event.dataTransfer));
  });

  if (!state) return null;
  if (typeof state === "string") {
    return <div class="veil">{state === "hovering" ? t.dropItHere : t.reading}</div>;
  }
  const [read, skipped] = [decimal(state.games.length), decimal(state.skipped)];
  return (
    <div class="toast news">
      <div role="status">
        <strong>
          {state.games.length > 0 && t.gamesRead(read)}
          {state.skipped > 0 && t.gamesUnreadable(skipped)}
        </strong>
        {state.problems.map((problem) => (
          <p key={problem} lang="en">
            {problem}
          </p>
        ))}
      </div>
      <IconButton name="close" label={t.close} onClick={() => setState(undefined)} />
    </div>
  );
}

export function ImportForm() {
  const [text, setText] = useState("");
  const chooser = useRef<HTMLInputElement>(null);
  const label = t.importPrompt;
  return (
    <div class="import">
      <textarea
        aria-label={label}
        placeholder={label}
        rows={2}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="button" class="quiet" onClick={() => chooser.current?.click()}>
        <Icon name="upload" />
        {t.chooseFile}
      </button>
      <button
        type="button"
        class="primary"
        disabled={!text.trim()}
        onClick={() => offer([new Blob([text])])}
      >
        {t.import}
      </button>
      <input
        type="file"
        hidden
        multiple
        ref={chooser}
        onChange={({ currentTarget }) => {
          offer([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
