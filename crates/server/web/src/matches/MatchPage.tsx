// One match: its standings, its Elo and its games.

import { useState } from "preact/hooks";
import type { Match, MatchGame, Page } from "../api/types";
import { useAnswer } from "../hooks";
import { Facts, Pager, Select } from "../parts/controls";
import { Pending, Problem } from "../parts/Problem";
import { t } from "../preferences";
import { address, link } from "../routes";
import { decimal, duration, reasonText, resultText } from "../words";
import { EloPlot, playerColor } from "./EloPlot";
import { matchDetails, REFRESH_MS, State } from "./MatchList";

export function MatchPage({ id }: { id: string }) {
  const { data: match, error } = useAnswer<Match>(address(["matches", id]), {
    refresh: ({ running, summary }) => (running || !summary.finished ? REFRESH_MS : undefined),
  });
  if (!match) return <Pending error={error} />;
  const { games, endings, sprt, players } = match.summary;
  const subject = players.length === 2 ? players[0]?.name : t("each player", "cada jogador");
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
            <h2>
              {t(`Elo of ${subject}, with its 95% margin`, `Elo de ${subject}, com margem de 95%`)}
            </h2>
            <EloPlot match={match} />
          </section>
          <section class="card">
            <h2>{t("How the games ended", "Como as partidas terminaram")}</h2>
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
  const headings = [
    "Elo",
    t("Score", "Pontos"),
    t("Won", "Vitórias"),
    t("Drawn", "Empates"),
    t("Lost", "Derrotas"),
    t("Forfeits", "W.O."),
    t("Slowest move", "Lance mais lento"),
  ];
  return (
    <section class="card scroll">
      <table class="standings">
        <thead>
          <tr>
            <th>{t("Player", "Jogador")}</th>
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
    const [limit, mean, overruns] = [nodes.limit, nodes.mean, nodes.overruns].map((it) =>
      decimal(it),
    );
    return t(
      `${name} did not keep to its limit of ${limit} nodes. Average per move: ${mean}. Moves far over the limit: ${overruns}.`,
      `${name} não seguiu o limite de ${limit} nós. Média por lance: ${mean}. Lances muito acima do limite: ${overruns}.`,
    );
  });
  if (summary.repeated > 0) {
    caveats.push(
      t(
        `Repeated games: ${repeated} of ${games}. Their pairs are left out of the score, the Elo and the SPRT.`,
        `Partidas repetidas: ${repeated} de ${games}. Os pares a que pertencem não contam para os pontos, o Elo nem o SPRT.`,
      ),
    );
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
  const query = shown === "forfeits" ? { forfeits: true, offset } : { loser: shown, offset };
  const { data, error } = useAnswer<Page<MatchGame>>(address(["matches", id, "games"], query), {
    version: summary.games,
  });
  return (
    <section class="card rows">
      <header>
        <Select
          label={t("Games", "Partidas")}
          value={shown}
          options={[
            ["", t("All", "Todas")],
            ["forfeits", t("Forfeits", "Encerradas por W.O.")],
            ...summary.players.map(({ name }, place): [string, string] => [
              `${place}`,
              t(`Lost by ${name}`, `Derrotas de ${name}`),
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
              {reasonText(verdict.reason)} · {t("move", "lance")} {Math.ceil(plies / 2)}
            </small>
          </span>
          <span class="pill">{resultText(verdict)}</span>
        </a>
      ))}
      {data?.total === 0 && <p class="empty">{t("No such games.", "Nenhuma partida assim.")}</p>}
      <Pager
        offset={offset}
        total={data?.total ?? 0}
        onChange={(offset) => setFilter({ shown, offset })}
      />
    </section>
  );
}
