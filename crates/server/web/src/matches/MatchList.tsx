// The matches under the server's directory.

import { Refusal } from "../api/client";
import type { Match } from "../api/types";
import { useAnswer } from "../hooks";
import { Pending, Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { dateText, decimal, gameName } from "../words";

export const REFRESH_MS = 3000;

export function State({ match: { running, summary } }: { match: Match }) {
  if (running) return <span class="pill live">{t.running}</span>;
  if (summary.finished) return <span class="pill">{t.finished}</span>;
  return <span class="pill">{t.stopped}</span>;
}

export function matchDetails({ manifest: { game, date, conditions }, summary, total }: Match) {
  const [played, planned] = [decimal(summary.games), decimal(total)];
  const games = t.gamesPlayed(played, planned);
  return [gameName({ game, armies: conditions.armies }), games, dateText(date)].join(" · ");
}

export function MatchList() {
  const { data, error } = useAnswer("GET /api/matches", {}, { every: REFRESH_MS });
  if (!data) return <Pending error={error} />;
  return (
    <main class="sheet">
      <header>
        <h1>{t.matches}</h1>
        <small>{data.directory}</small>
      </header>
      <Problem error={error} />
      {data.refusals.map((refused) => (
        <Problem key={refused.error} error={Refusal.from(refused)} />
      ))}
      <section class="card rows">
        {data.matches.map((match) => (
          <a key={match.id} class="row" href={link(["matches", match.id])}>
            <span class="grow">
              <b>{match.summary.players.map((player) => player.name).join(" – ")}</b>
              <small>
                {match.id} · {matchDetails(match)}
              </small>
            </span>
            <b class="figure">
              {match.summary.games > 0 &&
                match.summary.players.map((it) => decimal(it.wins + it.draws / 2, 1)).join(" – ")}
            </b>
            <State match={match} />
          </a>
        ))}
        {data.matches.length === 0 && (
          <div class="empty">
            <p>{data.directory === null ? t.noMatchFolder : t.noMatches}</p>
            <pre>
              {`torre match basic mcts --out ${data.directory ?? t.exampleFolder}/${t.exampleMatch}`}
              {data.directory === null && `\ntorre serve --matches ${t.exampleFolder}`}
            </pre>
          </div>
        )}
      </section>
    </main>
  );
}
