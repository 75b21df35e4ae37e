// One match: its standings, its Elo and its games.

import { useState } from "preact/hooks";
import type { Match } from "../api/types";
import { useAnswer } from "../hooks";
import { Facts, Pager, Select } from "../parts/controls";
import { Pending, Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { decimal, duration, reasonText, resultText } from "../words";
import { EloPlot, playerColor } from "./EloPlot";
import { matchDetails, REFRESH_MS, State } from "./MatchList";

export function MatchPage({ id }: { id: string }) {
  const { data: match, error } = useAnswer(
    "GET /api/matches/{id}",
    { path: { id } },
    {
      refresh: ({ running, summary }) => (running || !summary.finished ? REFRESH_MS : undefined),
    },
  );
  if (!match) return <Pending error={error} />;
  const { games, endings, sprt, players } = match.summary;
  const subject = players.length === 2 ? (players[0]?.name ?? "") : t.eachPlayer;
  const bounds = sprt?.bounds.map((bound) => decimal(bound, 2)).join(" … ");
  const accepted = sprt?.accepted ? ` · ${sprt.accepted.toUpperCase()}` : "";
  return (
    <main class="sheet match">
      <header>
        <div class="grow">
          <h1>{id}</h1>
          <small>{matchDetails(match)}</small>
        </div>
        <State match={match} />
      </header>
      <Problem error={error} />
      <Standings match={match} />
      <Caveats match={match} />
      {games > 0 && (
        <div class="split">
          <section class="card">
            <h2>{t.eloOf(subject)}</h2>
            <EloPlot match={match} />
          </section>
          <section class="card">
            <h2>{t.howGamesEnded}</h2>
            <Facts
              facts={[
                ...Object.entries(endings).map(([reason, count]): [string, string] => [
                  reasonText(reason),
                  decimal(count),
                ]),
                ["SPRT", sprt && `LLR ${decimal(sprt.llr, 2)} (${bounds})${accepted}`],
              ]}
            />
          </section>
        </div>
      )}
      <Games match={match} />
    </main>
  );
}

function Standings({ match }: { match: Match }) {
  const players = match.summary.players.map((player, place) => ({ ...player, place }));
  const headings = ["Elo", t.points, t.won, t.drawn, t.lost, t.forfeits, t.slowestMove];
  return (
    <section class="card scroll">
      <table class="standings">
        <thead>
          <tr>
            <th>{t.player}</th>
            {headings.map((heading) => (
              <th key={heading} class="figure">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players
            .toSorted((a, b) => b.score - a.score)
            .map((player) => (
              <tr key={player.place}>
                <th>
                  <span class="swatch" style={{ background: playerColor(player.place) }} />
                  {player.name}
                </th>
                <td class="figure">
                  <b>{decimal(player.elo, 0, true)}</b> <small>±{decimal(player.elo_margin)}</small>
                </td>
                <td class="figure">{decimal(100 * player.score, 1)}%</td>
                <td class="figure">{decimal(player.wins)}</td>
                <td class="figure">{decimal(player.draws)}</td>
                <td class="figure">{decimal(player.losses)}</td>
                <td class={player.forfeits ? "figure blunder" : "figure"}>{player.forfeits}</td>
                <td class="figure">{duration(player.slowest_ms)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}

/** What makes the standings say less than they seem to. */
function Caveats({ match: { summary } }: { match: Match }) {
  const [repeated, games] = [decimal(summary.repeated), decimal(summary.games)];
  const caveats = summary.players.flatMap(({ name, nodes }) => {
    if (!nodes || nodes.kept) return [];
    return t.overLimit(name, decimal(nodes.limit), decimal(nodes.mean), decimal(nodes.overruns));
  });
  if (summary.repeated > 0) {
    caveats.push(t.repeatedGames(repeated, games));
  }
  return (
    <>
      {caveats.map((caveat) => (
        <p key={caveat} class="problem">
          {caveat}
        </p>
      ))}
    </>
  );
}

function Games({ match: { id, summary } }: { match: Match }) {
  /** `shown` is nothing for all games, `forfeits`, or the place of the loser. */
  const [{ shown, offset }, setFilter] = useState({ shown: "", offset: 0 });
  const forfeits = shown === "forfeits";
  const query = { forfeits, loser: shown && !forfeits ? Number(shown) : undefined, offset };
  const { data, error } = useAnswer(
    "GET /api/matches/{id}/games",
    { path: { id }, query },
    {
      version: summary.games,
    },
  );
  return (
    <section class="card rows">
      <header>
        <Select
          label={t.games}
          value={shown}
          options={[
            ["", t.allGames],
            ["forfeits", t.forfeitedGames],
            ...summary.players.map(({ name }, place): [string, string] => [
              `${place}`,
              t.lostBy(name),
            ]),
          ]}
          onChange={(shown) => setFilter({ shown, offset: 0 })}
        />
      </header>
      <Problem error={error} />
      {data?.games.map(({ number, players, verdict, forfeit, plies }) => (
        <a key={number} class="row" href={link(["matches", id, number])}>
          <span class="dim place">{number}</span>
          <span class="grow">
            <b>{players.join(" – ")}</b>
            <small class={forfeit ? "blunder" : ""}>
              {reasonText(verdict.reason)} · {t.atMove(Math.ceil(plies / 2))}
            </small>
          </span>
          <span class="pill">{resultText(verdict)}</span>
        </a>
      ))}
      {data?.total === 0 && <p class="empty">{t.noSuchGames}</p>}
      <Pager
        offset={offset}
        total={data?.total ?? 0}
        onChange={(offset) => setFilter({ shown, offset })}
      />
    </section>
  );
}
