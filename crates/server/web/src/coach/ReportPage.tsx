// A player's habits.

import { useState } from "preact/hooks";
import type { Group, Habit, HabitsReport, Place } from "../api/types";
import { useAnswer } from "../hooks";
import { type Paint, Plot } from "../parts/Plot";
import { Problem } from "../parts/Problem";
import { t } from "../preferences";
import { go, link } from "../routes";
import { decimal, percent, tagText } from "../words";
import { CatchUp, CoachLinks, useWhose, Whose } from "./Whose";

const MOST_ROWS = 8;
/** The games of the running mean. */
const WINDOW = 10;

export function ReportPage() {
  const [filter, narrow] = useWhose();
  const [version, setVersion] = useState(0);
  const query = { ...filter, lang: t.serverLanguage };
  const { data, error } = useAnswer("GET /api/report", { query }, { version });
  const onReviewed = () => setVersion((count) => count + 1);
  return (
    <main class="sheet report">
      <header>
        <h1>{t.coach.report}</h1>
        <CoachLinks filter={filter} without="report" />
      </header>
      <Whose filter={filter} onChange={narrow} />
      <Problem error={error} />
      {data && <CatchUp filter={filter} unreviewed={data.unreviewed} onReviewed={onReviewed} />}
      {data?.report && <Findings report={data.report} />}
      {data && !data.report && !data.unreviewed && <p class="card empty">{t.coach.noGames}</p>}
    </main>
  );
}

function Findings({ report }: { report: HabitsReport }) {
  const { overall, sides, phases, clock, openings, halves, thrown } = report;
  return (
    <>
      <Groups blocks={[[overall], sides, phases, clock, halves]} />
      <div class="pair">
        <Habits title={t.coach.allowed} habits={report.allowed} />
        <Habits title={t.coach.missed} habits={report.missed} />
      </div>
      {report.trend.length > 1 && <Trend report={report} />}
      {report.won_positions > 0 && (
        <section class="card">
          <h2>{t.coach.thrown(thrown.length, report.won_positions)}</h2>
          {thrown
            .slice(-MOST_ROWS)
            .reverse()
            .map(({ game, opponent, is_lost, slip }) => (
              <a key={game} class="row" href={slip ? placeLink(slip) : link(["analyse", game])}>
                <span class="grow">{tagText(opponent) || t.opponent}</span>
                <span class="dim">{slip?.notation ?? t.coach.noSlip}</span>
                <span class={`pill ${is_lost ? "lost" : ""}`}>
                  {is_lost ? t.coach.loss : t.draw}
                </span>
              </a>
            ))}
        </section>
      )}
      {openings.length > 0 && (
        <Groups title={t.coach.openings} blocks={[openings.slice(0, MOST_ROWS)]} />
      )}
    </>
  );
}

const placeLink = ({ game, ply }: Place) => link(["analyse", game], { ply: ply + 1 });

function Groups({ title, blocks }: { title?: string; blocks: Group[][] }) {
  const row = ({ name, games, moves, accuracy, errors, results }: Group) => (
    <tr key={name}>
      <th>{name}</th>
      <td>{decimal(games)}</td>
      <td>
        <meter value={accuracy / 100} aria-hidden="true" />
        <b>{percent(accuracy / 100, 1)}</b>
      </td>
      <td>{percent(errors / moves, 1)}</td>
      <td>{`+${results[0]} =${results[1]} −${results[2]}`}</td>
    </tr>
  );
  return (
    <section class="card groups">
      <table>
        <thead>
          <tr>
            <th>{title && <h2>{title}</h2>}</th>
            {[t.games, t.accuracy, t.coach.errors, t.coach.results].map((name) => (
              <td key={name}>{name}</td>
            ))}
          </tr>
        </thead>
        {blocks.map((block) => block[0] && <tbody key={block[0].name}>{block.map(row)}</tbody>)}
      </table>
    </section>
  );
}

function Habits({ title, habits }: { title: string; habits: Habit[] }) {
  return (
    <section class="card habits">
      <h2>{title}</h2>
      {habits.slice(0, MOST_ROWS).map(({ motif, name, count, example }) => (
        <a key={motif} class="row" href={placeLink(example)} title={t.coach.latest}>
          <span class="grow">{name}</span>
          <span class="dim">{example.notation}</span>
          <b class="figure">{decimal(count)}</b>
        </a>
      ))}
      {habits.length === 0 && <p class="dim">{t.coach.nothing}</p>}
    </section>
  );
}

function Trend({ report: { trend } }: { report: HabitsReport }) {
  const values = trend.map((point) => point.accuracy);
  const means = values.map((_, last) => {
    const recent = values.slice(Math.max(last + 1 - WINDOW, 0), last + 1);
    return recent.reduce((sum, value) => sum + value) / recent.length;
  });
  const axis = (paint: Paint, unit: string) => ({
    stroke: paint("--dim"),
    grid: { stroke: paint("--line"), width: 1 },
    ticks: { show: false },
    values: (_: unknown, ticks: number[]) =>
      ticks.map((tick) => (Number.isInteger(tick) ? decimal(tick) + unit : "")),
  });
  const floor = 10 * Math.floor(Math.min(90, ...values) / 10);
  return (
    <section class="card">
      <h2>{t.coach.trend}</h2>
      <Plot
        label={t.coach.trend}
        height={220}
        data={[values.map((_, index) => index + 1), values, means]}
        onPick={(index) => go(link(["analyse", trend[index]?.game ?? ""]))}
        options={(paint) => ({
          legend: { show: false },
          cursor: { y: false, drag: { x: false } },
          scales: { x: { time: false }, y: { range: [floor, 100] } },
          axes: [{ ...axis(paint, ""), size: 28 }, axis(paint, "%")],
          series: [
            {},
            { width: 0, points: { show: true, size: 6, width: 0, fill: paint("--dim") } },
            { stroke: paint("--primary"), width: 2, points: { show: false } },
          ],
        })}
      />
      <small>{t.coach.aboutTrend(WINDOW)}</small>
    </section>
  );
}
