// One match: its standings, its Elo and its games.

import type { Match } from "../api/types";
import { useAnswer } from "../hooks";
import { Facts } from "../parts/controls";
import { Pending, Problem } from "../parts/Problem";
import { t } from "../preferences";
import { decimal, percent, reasonText } from "../words";
import { Conditions, SprtCard } from "./Conditions";
import { EloPlot } from "./EloPlot";
import { isRated } from "./figures";
import { Games } from "./Games";
import { matchDetails, REFRESH_MS, State } from "./MatchList";
import { BySide, CrossTable, Standings } from "./Standings";

export function MatchPage({ id }: { id: string }) {
  // Even a finished match can be made longer, or made anew.
  const { data: match, error } = useAnswer(
    "GET /api/matches/{id}",
    { path: { id } },
    { every: REFRESH_MS },
  );
  if (!match) return <Pending error={error} />;
  const { games, sprt } = match.summary;
  return (
    <main class="sheet match">
      <header>
        <div class="grow">
          <h1>{id}</h1>
          <small>{matchDetails(match)}</small>
        </div>
        {!error && <State match={match} />}
      </header>
      <Problem error={error} />
      {games > 0 ? <Standings match={match} /> : <p class="card empty">{t.noGameEnded}</p>}
      <Caveats match={match} />
      {sprt && <SprtCard sprt={sprt} />}
      {games > 0 && <Statistics match={match} />}
      <Conditions match={match} />
      {games > 0 && <Games match={match} />}
    </main>
  );
}

function Statistics({ match }: { match: Match }) {
  const { endings, players } = match.summary;
  const [first] = players;
  const byCount = Object.entries(endings).sort(([, a], [, b]) => b - a);
  return (
    <>
      <div class="split">
        <section class="card">
          <h2>{t.eloOf(players.length === 2 ? (first?.name ?? "") : t.eachPlayer)}</h2>
          <EloPlot match={match} />
          {first && isRated(first) && (
            <Facts
              facts={[
                [t.superiorityOf(first.name), percent(first.los, 1)],
                [t.pairsByPoints, first.pentanomial.map((it) => decimal(it)).join("\u00a0·\u00a0")],
              ]}
            />
          )}
        </section>
        <section class="card">
          <h2>{t.howGamesEnded}</h2>
          <Facts facts={byCount.map(([reason, count]) => [reasonText(reason), decimal(count)])} />
        </section>
      </div>
      <div class={players.length === 2 ? "halves" : "stack"}>
        <CrossTable match={match} />
        <BySide match={match} />
      </div>
    </>
  );
}

/** What makes the standings say less than they seem to. */
function Caveats({ match: { summary } }: { match: Match }) {
  const caveats = summary.players.flatMap(({ name, nodes }) => {
    if (!nodes || nodes.kept) return [];
    return t.overLimit(name, decimal(nodes.limit), decimal(nodes.mean), decimal(nodes.overruns));
  });
  if (summary.repeated > 0) {
    caveats.push(t.repeatedGames(decimal(summary.repeated), decimal(summary.games)));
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
