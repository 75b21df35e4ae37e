// What a Monte Carlo player made of each move.

import type { Candidate, Frame, GameName, Thought } from "../api/types";
import type { Arrow } from "../board/Board";
import { Switch } from "../parts/controls";
import { t } from "../preferences";
import { decimal, moveText, scoreText } from "../words";

const ARROWS = 5;
/** The moves that set the scale of the whiskers. The hopeless ones would crush it. */
const SCALED = 15;

function summary({ score, standard_error: error }: Candidate) {
  const mean = "cp" in score ? decimal(score.cp / 100, 1, true) : scoreText(score);
  return error === null ? mean : `${mean} ±${decimal(error / 100, 1)}`;
}

/** The best few, each with its mean and error. */
export const candidateArrows = ({ lines }: Thought): Arrow[] =>
  lines.slice(0, ARROWS).flatMap((line, index) => {
    const [move, weight] = [line.moves[0], 1 - index / ARROWS];
    return move ? { move, weight, color: index ? "grey" : "blue", label: summary(line) } : [];
  });

interface Props {
  game: GameName;
  /** The position that the moves are for. */
  frame: Frame;
  thought: Thought;
  showsArrows: boolean;
  onArrows: (on: boolean) => void;
}

export function Candidates({ game, frame, thought: { lines }, showsArrows, onArrows }: Props) {
  const hasErrors = lines.some((line) => line.standard_error !== null);
  const spread = ({ score, standard_error }: Candidate) =>
    "cp" in score ? [-1, 0, 1].map((sign) => score.cp + sign * (standard_error ?? 0)) : [];
  const ends = lines.slice(0, SCALED).flatMap(spread);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const whisker = (line: Candidate) => {
    const [low, mean, high] = spread(line).map(
      (value) => `${4 + (92 * (value - least)) / (most - least || 1)}%`,
    );
    return (
      mean && (
        <svg class="whisker" aria-hidden="true">
          <line x1={low} x2={high} y1="50%" y2="50%" />
          <circle cx={mean} cy="50%" r={3} />
        </svg>
      )
    );
  };
  return (
    <section class="card candidates">
      <header>
        <h2>{t.candidatesAt(frame.number)}</h2>
        <Switch label={t.arrows} on={showsArrows} onChange={onArrows} />
      </header>
      <small>
        {hasErrors ? t.aboutPlayouts : t.aboutTree} {t.meanUnits[game]}
      </small>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th colSpan={2}>{t.move}</th>
              <th class="figure">{t.mean}</th>
              {hasErrors && <th class="figure">{t.standardError}</th>}
              <td />
            </tr>
          </thead>
          <tbody>
            {lines.map((line, index) => (
              <tr key={line.moves[0]?.text}>
                <td class="dim">{index + 1}</td>
                <td>{line.moves[0] && moveText(line.moves[0])}</td>
                <td class="figure">{scoreText(line.score)}</td>
                {hasErrors && (
                  <td class="figure dim">±{decimal((line.standard_error ?? 0) / 100, 2)}</td>
                )}
                <td>{whisker(line)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
