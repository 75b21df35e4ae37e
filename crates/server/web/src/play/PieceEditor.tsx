// A designer's piece file, and the network for the armies that are picked.

import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Setup } from "../api/types";
import { useAnswer } from "../hooks";
import { download, FileButton } from "../parts/files";
import { Problem, report } from "../parts/Problem";
import { t } from "../preferences";

const EXAMPLE = `[[essence]]
name = "Desert"
knight = "WC"
rook = "mRcpR"
`;

interface Props {
  text: string;
  /** What is wrong with the text. */
  error: unknown;
  setup: Setup;
  onChange: (text: string) => void;
}

export function PieceEditor({ text, error, setup, onChange }: Props) {
  /** The text that a file replaced, until something is typed. */
  const [replaced, setReplaced] = useState("");
  const change = (next: string, old = "") => {
    setReplaced(old);
    onChange(next);
  };
  const load = ([body]: File[]) =>
    body && ask("POST /api/pieces", { body }).then((file) => change(file.text, text), report);
  return (
    <section class="card piece-editor">
      <h2>{t.yourPieces}</h2>
      <textarea
        aria-label={t.pieceFile}
        placeholder={EXAMPLE}
        rows={text ? 14 : 4}
        wrap="off"
        spellcheck={false}
        value={text}
        onInput={(event) => change(event.currentTarget.value)}
      />
      <Problem error={error} />
      <div>
        <FileButton label={t.loadPieces} onChoose={load} />
        {replaced && (
          <button type="button" class="quiet" onClick={() => change(replaced)}>
            {t.restorePieces}
          </button>
        )}
        {text ? (
          <button type="button" class="quiet" onClick={() => download("pieces.toml", text)}>
            {t.downloadPieces}
          </button>
        ) : (
          <button type="button" class="quiet" onClick={() => change(EXAMPLE)}>
            {t.tryExample}
          </button>
        )}
      </div>
      {/[^CRB/]/.test(setup.armies ?? "") && <NetworkState setup={setup} />}
      <small>{t.aboutBetza}</small>
    </section>
  );
}

function NetworkState({ setup }: { setup: Setup }) {
  const [added, setAdded] = useState(0);
  const { fresh } = useAnswer("POST /api/evaluation", { body: setup }, { version: added });
  const add = ([body]: File[]) =>
    body && ask("POST /api/networks", { body }).then(() => setAdded(added + 1), report);
  const lack = added ? t.networkForOthers : t.noNetwork;
  return (
    <div>
      <p role="status">{fresh && (fresh.has_own_network ? t.hasNetwork : lack)}</p>
      <FileButton label={t.addNetwork} onChoose={add} />
    </div>
  );
}
