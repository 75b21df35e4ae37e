// The games that wait for the person.

import { useAnswer } from "../hooks";
import { playersText } from "../library/Library";
import { t } from "../preferences";
import { link } from "../routes";
import { decimal, gameName } from "../words";

const SHOWN = 5;
const QUERY = { played: true, result: "*" } as const;

export function Unfinished() {
  const { data } = useAnswer("GET /api/games", { query: QUERY });
  if (!data?.total) return null;
  return (
    <section class="card">
      <header>
        <h2>{t.goOnPlaying}</h2>
        {data.total > SHOWN && (
          <a href={link(["library"], QUERY)}>{t.allOf(decimal(data.total))}</a>
        )}
      </header>
      {data.games.slice(0, SHOWN).map((entry) => (
        <a key={entry.id} class="row" href={link(["play", entry.id])}>
          <span class="grow">
            <b>{playersText(entry)}</b>
            <small>{gameName(entry.heading)}</small>
          </span>
        </a>
      ))}
    </section>
  );
}
