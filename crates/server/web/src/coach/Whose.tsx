// Whose games the report and practice are about, and reviewing those that have no review.

import { useState } from "preact/hooks";
import { stream } from "../api/client";
import type { BatchProgress, LibraryQuery } from "../api/types";
import { useQuery, useRemembered, useTask } from "../hooks";
import { Select, TextField } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";

/** The library's filter, with the name that was last typed if the address names nobody. */
export function useWhose() {
  const [query, change] = useQuery<LibraryQuery>();
  const [name, setName] = useRemembered("player", "");
  const filter = query.search || query.played ? query : { player: name, ...query };
  const narrow = (part: LibraryQuery) => {
    if (part.player !== undefined) setName(part.player);
    change(part);
  };
  return [filter, narrow] as const;
}

const PAGES = [
  ["report", "graph"],
  ["practice", "hint"],
] as const;

export function CoachLinks({ filter, without }: { filter: LibraryQuery; without?: string }) {
  const query = { ...filter, offset: undefined, order: undefined };
  return (
    <p class="coach-links">
      {PAGES.filter(([page]) => page !== without).map(([page, icon]) => (
        <a key={page} class="quiet" href={link(["library", page], query)}>
          <Icon name={icon} />
          {t.coach[page]}
        </a>
      ))}
    </p>
  );
}

interface Props {
  filter: LibraryQuery;
  onChange: (part: LibraryQuery) => void;
}

export function Whose({ filter, onChange }: Props) {
  const { search, player, game, ...others } = filter;
  const isNarrowed = Object.values(others).some(Boolean);
  return (
    <section class="card filters whose">
      <TextField
        label={t.player}
        value={player ?? search}
        onChange={(player) => onChange({ player, search: undefined })}
      />
      <Select
        label={t.game}
        value={game ?? "chess"}
        options={[
          ["chess", t.chess],
          ["essence", t.essenceChess],
          ["towers", t.towers],
        ]}
        onChange={(game) => onChange({ game })}
      />
      {!player && !search && <small>{t.coach.withoutName}</small>}
      {isNarrowed && <a href={link(["library"], filter)}>{t.coach.narrowed}</a>}
    </section>
  );
}

interface CatchUpProps {
  filter: LibraryQuery;
  unreviewed: number;
  /** Called whenever some more games have their reviews. */
  onReviewed: () => void;
}

/** The button that reviews the games which lack a review, and then its progress. */
export function CatchUp({ filter, unreviewed, onReviewed }: CatchUpProps) {
  const [progress, setProgress] = useState<number>();
  useTask(
    progress !== undefined && JSON.stringify(filter),
    async (signal) => {
      const all = unreviewed;
      for (let left = all; left > 0; onReviewed()) {
        const before = all - left;
        const show = ({ done, total, games }: BatchProgress) =>
          setProgress((before + (games * done) / total) / all);
        left = (await stream("POST /api/report/reviews", { query: filter }, signal, show))
          .unreviewed;
      }
      setProgress(undefined);
    },
    (error) => {
      report(error);
      setProgress(undefined);
    },
  );
  const stop = () => {
    setProgress(undefined);
    onReviewed();
  };
  if (progress !== undefined) {
    return (
      <div class="card reviewing catch-up">
        <progress value={progress} aria-label={t.reviewing} />
        <button type="button" class="quiet" onClick={stop}>
          {t.stop}
        </button>
      </div>
    );
  }
  return unreviewed === 0 ? null : (
    <button type="button" class="primary" onClick={() => setProgress(0)}>
      {t.coach.reviewGames(unreviewed)}
    </button>
  );
}
