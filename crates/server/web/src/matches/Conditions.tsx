// What a match was played at, and how far its test has come.

import type { Match, Sprt } from "../api/types";
import { Facts } from "../parts/controls";
import { t } from "../preferences";
import { decimal, lookUp, percent, rulesName } from "../words";

export function SprtCard({ sprt }: { sprt: Sprt }) {
  const { elo0, elo1, alpha, beta, llr, bounds, pairs, accepted, exhausted } = sprt;
  const [lower, upper] = bounds;
  const plain = (value: number) => value.toLocaleString(t.locale);
  const undecided = exhausted ? t.sprtExhausted : t.sprtUndecided;
  return (
    <section class="card sprt">
      <header>
        <h2>
          SPRT [{plain(elo0)}; {plain(elo1)}]{sprt.model === "normalised" && " nElo"}
        </h2>
        <b>{accepted ? lookUp(t.sprtVerdicts, accepted) : undecided}</b>
      </header>
      <div class="gauge">
        <small>H0 {decimal(lower, 2)}</small>
        <progress aria-label="LLR" max={upper - lower} value={Math.max(llr - lower, 0)} />
        <small>{decimal(upper, 2)} H1</small>
      </div>
      <p>
        {t.llrAfter(decimal(llr, 2), decimal(pairs))}{" "}
        <span class="dim">
          · α {percent(alpha, 1)} · β {percent(beta, 1)}
        </span>
      </p>
    </section>
  );
}

/** `tc=10+0.1,depth=8` in words. */
function limitsText(limits: string) {
  const inWords = (limit: string) => {
    const [name = "", value = ""] = limit.split("=");
    return lookUp(t.limits, name)?.replace("#", value) ?? limit;
  };
  return limits ? limits.split(",").map(inWords).join(", ") : t.ownTime;
}

export function Conditions({ match: { manifest } }: { match: Match }) {
  // The text of a piece file is too long to be a fact.
  const { pieces, rules, ...conditions } = manifest.conditions;
  const named = Object.entries(conditions).map(([name, value]): [string, string] => [
    lookUp(t.conditions, name) ?? name,
    lookUp(t.conditionValues, value) ?? value.replace(/^(\d+) from a list/, t.fromList("$1")),
  ]);
  return (
    <section class="card conditions">
      <h2>{t.playedAt}</h2>
      <Facts facts={manifest.players.map(({ name, limits }) => [name, limitsText(limits)])} />
      <Facts facts={[[t.rules, rules && rulesName(rules)], ...named]} />
    </section>
  );
}
