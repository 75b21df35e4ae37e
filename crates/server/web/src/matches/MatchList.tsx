// The matches under the server's directory.

import type { MatchList as List, Match } from "../api/types";
import { useAnswer } from "../hooks";
import { Pending, Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { decimal, gameName } from "../words";

export const REFRESH_MS = 3000;

export function State({ match: { running, summary } }: { match: Match }) {
  if (running) return <span class="pill live">{t("Running", "Em andamento")}</span>;
  if (summary.finished) return <span class="pill">{t("Finished", "Encerrado")}</span>;
  return <span class="pill">{t("Stopped", "Interrompido")}</span>;
}

export function matchDetails({ manifest: { game, date, conditions }, summary, total }: Match) {
  const [played, planned] = [decimal(summary.games), decimal(total)];
  const games = t(`${played} of ${planned} games`, `${played} de ${planned} partidas`);
  return [gameName({ game, armies: conditions.armies }), games, date].join(" · ");
}

export function MatchList() {
  const { data, error } = useAnswer<List>("matches", { refresh: () => 3 * REFRESH_MS });
  if (!data) return <Pending error={error} />;
  return (
    <main class="sheet">
      <header>
        <h1>{t("Matches", "Confrontos")}</h1>
        <small>{data.directory}</small>
      </header>
      <Problem error={error} />
      {data.problems.map((problem) => (
        <p key={problem} class="problem">
          <strong>{t("A match cannot be read.", "Não foi possível ler um confronto.")}</strong>{" "}
          <span lang="en">{problem}</span>
        </p>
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
              {match.summary.players.map((it) => decimal(it.wins + it.draws / 2, 1)).join(" – ")}
            </b>
            <State match={match} />
          </a>
        ))}
        {data.matches.length === 0 && (
          <div class="empty">
            <p>
              {data.directory === null
                ? t(
                    "To watch bots play, run a match and name its directory when you start the server:",
                    "Para ver robôs jogando, rode um confronto e indique a pasta ao iniciar o servidor:",
                  )
                : t(
                    "There is no match here yet. Run one:",
                    "Ainda não há confrontos aqui. Rode um:",
                  )}
            </p>
            <pre>
              {`torre match basic mcts --out ${data.directory ?? "matches"}/first`}
              {data.directory === null && "\ntorre serve --matches matches"}
            </pre>
          </div>
        )}
      </section>
    </main>
  );
}
