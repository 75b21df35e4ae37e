// Games and positions come in by pasting, by dropping, or from a file.

import { useLayoutEffect, useState } from "preact/hooks";
import { ask, Refusal } from "../api/client";
import type { Imported, Setup } from "../api/types";
import { isForField, useWindowEvent } from "../hooks";
import { FileButton } from "../parts/files";
import { IconButton } from "../parts/Icon";
import { Problem, report } from "../parts/Problem";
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

/** The variant of the board that is shown, which a bare FEN is taken to be of. */
let variant: Pick<Setup, "rules" | "armies" | "pieces"> | undefined;

export function usePastedVariant({ rules, armies, pieces }: Setup) {
  useLayoutEffect(() => {
    const own = { rules, armies, pieces };
    variant = own;
    return () => {
      if (variant === own) variant = undefined;
    };
  }, [rules, armies, pieces]);
}

/** What came of one file. */
interface Receipt {
  name?: string;
  imported?: Imported;
  error?: unknown;
}

async function upload(file: Blob): Promise<Receipt> {
  const name = file instanceof File ? file.name : undefined;
  if (file.size > LARGEST_MEBIBYTES << 20) return { name, error: new Refusal("too_large") };
  const query = {
    lang: t.serverLanguage,
    rules: variant?.rules ?? undefined,
    armies: variant?.armies ?? undefined,
    pieces: variant?.pieces ?? undefined,
  };
  return ask("POST /api/import", { body: file, query }).then(
    (imported) => ({ name, imported }),
    (error) => ({ name, error }),
  );
}

function ReceiptView({ name, imported, error }: Receipt) {
  const { games = [], known = 0, skipped = 0, problems = [], position } = imported ?? {};
  return (
    <li>
      {name && <b>{name}: </b>}
      {position && t.positionRead}
      {games.length > 0 && t.gamesRead(decimal(games.length))}
      {known > 0 && t.gamesKnown(decimal(known))}
      {skipped > 0 && t.gamesUnreadable(decimal(skipped))}
      {problems.map((problem) => (
        <small key={problem}>{problem}</small>
      ))}
      <Problem error={error} />
    </li>
  );
}

/** Takes whatever is pasted or dropped on any page, and says what came of it. */
export function DropZone() {
  const [veil, setVeil] = useState<string>();
  const [receipts, setReceipts] = useState<Receipt[]>([]);
  useWindowEvent("offer", async ({ detail: files }) => {
    const done: Receipt[] = [];
    for (const file of files) {
      setVeil(files.length > 1 ? `${t.reading} ${done.length + 1}/${files.length}` : t.reading);
      done.push(await upload(file));
    }
    setVeil(undefined);
    if (done.length === 0) return;
    report();
    dispatchEvent(new Event("imported"));
    const [id, another] = done.flatMap(({ imported }) => imported?.games ?? []);
    const position = done.findLast(({ imported }) => imported?.position)?.imported?.position;
    const isPlain = done.length === 1 && !another && done[0]?.imported?.problems.length === 0;
    setReceipts(isPlain ? [] : done);
    if (another) go(link(["library"]));
    else if (id) go(link(["analyse", id]));
    else if (position) go(setupLink("analyse", position));
  });
  useWindowEvent("paste", (event) => isForField(event) || offer(contents(event.clipboardData)));
  // A link that is dragged within the page is no game.
  const isOffer = ({ dataTransfer }: DragEvent) =>
    dataTransfer?.types.includes("Files") || !dataTransfer?.types.includes("text/uri-list");
  useWindowEvent("dragover", (event) => {
    if (!isOffer(event)) return;
    event.preventDefault();
    setVeil(t.dropItHere);
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget || setVeil(undefined));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (isOffer(event)) offer(contents(event.dataTransfer));
  });

  if (veil) return <div class="veil">{veil}</div>;
  if (receipts.length === 0) return null;
  return (
    <div class="toast news">
      <ul role="status">
        {receipts.map((receipt, index) => (
          <ReceiptView key={index} {...receipt} />
        ))}
      </ul>
      <IconButton name="close" label={t.close} onClick={() => setReceipts([])} />
    </div>
  );
}

export function ImportForm() {
  const [text, setText] = useState("");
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
      <FileButton label={t.chooseFile} multiple onChoose={offer} />
      <button
        type="button"
        class="primary"
        disabled={!text.trim()}
        onClick={() => offer([new Blob([text])])}
      >
        {t.import}
      </button>
    </div>
  );
}
