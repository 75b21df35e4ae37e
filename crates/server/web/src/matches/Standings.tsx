// A match's tables: the standings, the cross table, and the results with each side.

import type { Match, Standing } from "../api/types";
import { t } from "../preferences";
import { SIDES } from "../sides";
import { decimal, duration, percent, sideName } from "../words";
import { playerColor } from "./EloPlot";
import { eloText, isRated, resultsText } from "./figures";

type Ranked = Standing & { place: number };

const ranked = ({ summary }: Match): Ranked[] =>
  summary.players.map((player, place) => ({ ...player, place })).sort((a, b) => b.score - a.score);

interface TableProps {
  kind: string;
  match: Match;
  corner: string;
  headings: string[];
  cells: (player: Ranked) => string[];
}

function Table({ kind, match, corner, headings, cells }: TableProps) {
  return (
    <section class="card scroll">
      <table class={`players ${kind}`}>
        <thead>
          <tr>
            <th>{corner}</th>
            {headings.map((heading) => (
              <th key={heading} class="figure">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranked(match).map((player, rank) => (
            <tr key={player.place}>
              <th>
                <span class="swatch" style={{ background: playerColor(player.place) }} />
                <span class="dim">{rank + 1}</span> {player.name}
              </th>
              {cells(player).map((cell, column) => (
                <td
                  key={headings[column]}
                  class="figure"
                  data-heading={
                    kind === "cross" ? `${corner} ${headings[column]}` : headings[column]
                  }
                >
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export const Standings = ({ match }: { match: Match }) => (
  <Table
    kind="standings"
    match={match}
    corner={t.player}
    headings={["Elo", t.points, t.won, t.drawn, t.lost, t.forfeits, t.slowestMove]}
    cells={(player) => [
      eloText(player),
      isRated(player) ? percent(player.score, 1) : "–",
      ...[player.wins, player.draws, player.losses, player.forfeits].map((it) => decimal(it)),
      duration(player.slowest_ms),
    ]}
  />
);

export const CrossTable = ({ match }: { match: Match }) => (
  <Table
    kind="cross"
    match={match}
    corner={t.against}
    headings={ranked(match).map((_, rank) => `${rank + 1}`)}
    cells={({ against }) =>
      ranked(match)
        .flatMap(({ place }) => against[place] ?? [])
        .map(resultsText)
    }
  />
);

export const BySide = ({ match }: { match: Match }) => (
  <Table
    kind="sides"
    match={match}
    corner={t.playingAs}
    headings={SIDES.map((side) => sideName(match.manifest.game, side))}
    cells={({ by_side }) => by_side.map(resultsText)}
  />
);
