import type uPlot from "uplot";
import type { Match } from "../api/types";
import { type Paint, Plot } from "../parts/Plot";
import { t } from "../preferences";
import { decimal } from "../words";

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLORS = ["#2a8fd0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
/** The wild first part of a match does not set the scale. */
const UNSETTLED_SHARE = 0.1;

export const playerColor = (place: number) => COLORS[place % COLORS.length];

/** The first player's Elo with its margin or, in a tournament, every player's. */
export function EloPlot({ match }: { match: Match }) {
  const shown = match.curves.length === 2 ? match.curves.slice(0, 1) : match.curves;
  // The last point can repeat the one before it.
  const curves = shown.map((curve) => curve.filter(([x], index) => x !== curve[index + 1]?.[0]));
  const edges = curves.flatMap((curve, player) =>
    [0, 1, -1].map((sign) =>
      curve.map(([, elo, margin], index) =>
        index < (match.unrated[player] ?? 0) ? null : elo + sign * margin,
      ),
    ),
  );
  const settled = edges
    .flatMap((edge) => edge.slice(edge.length * UNSETTLED_SHARE))
    .filter((it) => it !== null);
  if (settled.length === 0) return <p class="empty">{t.onlyBound}</p>;
  const range: uPlot.Range.MinMax = [Math.min(0, ...settled) - 10, Math.max(0, ...settled) + 10];
  const axis = (paint: Paint, label: string): uPlot.Axis => ({
    label,
    stroke: paint("--dim"),
    grid: { stroke: paint("--line"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? decimal(tick + 0) : "")),
  });
  const edge = { width: 0, points: { show: false } };
  return (
    <Plot
      label={t.eloGraph}
      height={260}
      data={[curves[0]?.map(([games]) => games) ?? [], ...edges]}
      options={(paint) => ({
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false }, y: { range } },
        axes: [{ ...axis(paint, t.games), size: 28 }, axis(paint, "Elo")],
        series: [
          {},
          ...curves.flatMap((_, at) => [
            { ...edge, stroke: playerColor(at), width: 2 },
            edge,
            edge,
          ]),
        ],
        bands: curves.map((_, at) => ({
          series: [3 * at + 2, 3 * at + 3],
          fill: `${playerColor(at)}30`,
        })),
      })}
    />
  );
}
