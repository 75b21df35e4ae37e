// The games that were played or imported.

import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Entry, LibraryQuery, Side } from "../api/types";
import { CoachLinks } from "../coach/Whose";
import { useAnswer, useQuery, useWindowEvent } from "../hooks";
import { Pager } from "../parts/controls";
import { Icon, IconButton } from "../parts/Icon";
import { Problem, report } from "../parts/Problem";
import { OwnRating } from "../play/Rating";
import { t } from "../preferences";
import { link } from "../routes";
import { ofSide, SIDES } from "../sides";
import { dateText, decimal, gameName, sideName, tagText } from "../words";
import { Filters } from "./Filters";
import { ImportForm } from "./Import";

const isUnfinished = ({ heading }: Entry) => heading.side !== null && heading.result === "*";

export function playersText({ heading }: Entry) {
  const name = (side: Side) =>
    side === heading.side
      ? t.you
      : (tagText(ofSide(heading.players, side)) ?? sideName(heading.game, side));
  return SIDES.map(name).join(" – ");
}

function Outcome({ entry }: { entry: Entry }) {
  const { result, side } = entry.heading;
  if (isUnfinished(entry)) return <span class="pill live">{t.playing}</span>;
  if (!result || result === "*") return null;
  const winner = SIDES.find((it) => ofSide(["1-0", "0-1"], it) === result);
  const kind = side && winner ? (winner === side ? "won" : "lost") : "";
  return <span class={`pill ${kind}`}>{result.replaceAll("1/2", "½")}</span>;
}

function details({ heading }: Entry) {
  const parts = [
    heading.date && dateText(heading.date),
    heading.opening ?? gameName(heading),
    heading.side ? null : tagText(heading.event),
    t.moveCount(Math.ceil(heading.plies / 2)),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Library() {
  const [filter, change] = useQuery<LibraryQuery>();
  const narrow = (part: LibraryQuery) => change({ ...part, offset: undefined });
  const isNarrowed = Object.values({ ...filter, order: null }).some(Boolean);
  const [version, setVersion] = useState(0);
  const reload = () => setVersion((count) => count + 1);
  useWindowEvent("imported", reload);
  useWindowEvent("focus", reload);
  const { data, error } = useAnswer("GET /api/games", { query: filter }, { version });
  const discard = (entry: Entry) => {
    const name = playersText(entry);
    if (confirm(t.deleteForGood(name))) {
      ask("DELETE /api/games/{id}", { path: { id: entry.id } }).then(reload, report);
    }
  };
  return (
    <main class="sheet library">
      <header>
        <h1>{t.library}</h1>
        <CoachLinks filter={filter} />
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.searchPrompt}
          value={filter.search ?? ""}
          onInput={(event) => narrow({ search: event.currentTarget.value })}
        />
      </header>
      <section class="card">
        <ImportForm />
      </section>
      <OwnRating version={version} />
      <Filters filter={filter} onChange={narrow} />
      <Problem error={error} />
      {data && data.total > 0 && <small role="status">{t.gamesFound(decimal(data.total))}</small>}
      {data && (
        <section class="card rows">
          {data.games.map((entry) => (
            <div key={entry.id} class="row">
              <span class={`emblem ${entry.heading.armies ? "essence" : entry.heading.game}`}>
                <Icon name={entry.heading.game === "chess" ? "tower" : "steps"} />
              </span>
              <a class="grow" href={link([isUnfinished(entry) ? "play" : "analyse", entry.id])}>
                <b>{playersText(entry)}</b>
                <small>{details(entry)}</small>
              </a>
              <Outcome entry={entry} />
              <IconButton name="trash" label={t.delete} onClick={() => discard(entry)} />
            </div>
          ))}
          {data.total === 0 && <p class="empty">{isNarrowed ? t.nothingFound : t.emptyLibrary}</p>}
          <Pager
            offset={filter.offset}
            total={data.total}
            onChange={(offset) => change({ offset })}
          />
        </section>
      )}
    </main>
  );
}
