// The list of a match's games. Its filter is in the address, and goes along to each replay.

import type { Match } from "../api/types";
import { useAnswer, useQuery } from "../hooks";
import { Pager, Select } from "../parts/controls";
import { Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { reasonText, resultText } from "../words";
import { REFRESH_MS } from "./MatchList";

export type GamesQuery = { forfeits?: boolean; loser?: number; offset?: number };

export function Games({ match: { id, summary } }: { match: Match }) {
  const [query, change] = useQuery<GamesQuery>();
  const { data, error } = useAnswer(
    "GET /api/matches/{id}/games",
    { path: { id }, query },
    { every: REFRESH_MS, version: summary.games },
  );
  const show = (choice: string) => {
    const loser = /^\d/.test(choice) ? Number(choice) : undefined;
    change({ forfeits: choice === "forfeits", loser, offset: undefined });
  };
  return (
    <section class="card rows">
      <header>
        <Select
          label={t.games}
          value={query.forfeits ? "forfeits" : `${query.loser ?? ""}`}
          options={[
            ["", t.allGames],
            ["forfeits", t.forfeitedGames],
            ...summary.players.map(({ name }, place): [string, string] => [
              `${place}`,
              t.lostBy(name),
            ]),
          ]}
          onChange={show}
        />
      </header>
      <Problem error={error} />
      {data?.games.map(({ number, players, verdict, forfeit, last_move }) => (
        <a key={number} class="row" href={link(["matches", id, number], query)}>
          <span class="dim place">{number}</span>
          <span class="grow">
            <b>{players.join(" – ")}</b>
            <small class={forfeit ? "blunder" : ""}>
              {reasonText(verdict.reason)} · {t.atMove(last_move)}
            </small>
          </span>
          <span class="pill">{resultText(verdict)}</span>
        </a>
      ))}
      {data?.total === 0 && <p class="empty">{t.noSuchGames}</p>}
      {data && (
        <Pager offset={query.offset} total={data.total} onChange={(offset) => change({ offset })} />
      )}
    </section>
  );
}
