// The moves that the library's games played in the position on the board.

import type { Continuation, Frame, Setup, Side } from "../api/types";
import { useAnswer, useRemembered } from "../hooks";
import { SideSelect } from "../library/Filters";
import { TextField } from "../parts/controls";
import { Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { ofSide } from "../sides";
import { decimal, moveText, percent, sideName } from "../words";

/** A narrower part of the bar has no room for its figure. */
const LEAST_LABELLED = 0.25;

interface Props {
  setup: Setup;
  frame: Frame;
  /** Changes when the library does. */
  version?: number;
  onPlay: (text: string) => void;
}

export function Explorer({ setup, frame, version, onPlay }: Props) {
  const [whose, setWhose] = useRemembered<{ search?: string; side?: Side }>("explorer", {});
  const body = { ...setup, position: frame.position };
  const { data, fresh, error } = useAnswer(
    "POST /api/explorer",
    { body, query: whose },
    { version },
  );
  const mover = sideName(setup.game, frame.turn);
  return (
    <section class="card explorer" aria-busy={!fresh}>
      <header>
        <h2>{t.explorer}</h2>
        {data && data.moves.length > 0 && (
          <a href={link(["library"], { ...whose, position: data.key })}>{t.seeGames}</a>
        )}
      </header>
      <div class="columns">
        <TextField
          label={t.player}
          value={whose.search}
          onChange={(search) => setWhose({ ...whose, search })}
        />
        <SideSelect
          game={setup.game}
          value={whose.side}
          onChange={(side) => setWhose({ ...whose, side })}
        />
      </div>
      <Problem error={error} />
      {data?.moves.length === 0 && <small>{t.neverPlayed}</small>}
      {data && data.moves.length > 0 && (
        <div class="scroll">
          <table>
            <thead>
              <tr>
                <th>{t.move}</th>
                <th class="figure">{t.games}</th>
                <th class="figure" title={t.scoreOf(mover)}>
                  {t.points}
                </th>
                <td />
              </tr>
            </thead>
            <tbody>
              {data.moves.map((it) => (
                <Line
                  key={it.move.text}
                  {...it}
                  mover={frame.turn}
                  onPlay={() => fresh && onPlay(it.move.text)}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {data && data.moves.length > 0 && <small>{t.scoreOf(mover)}</small>}
    </section>
  );
}

function Line(props: Continuation & { mover: Side; onPlay: () => void }) {
  const [first, draws, second] = props.results;
  const finished = first + draws + second;
  const points = ofSide([first, second], props.mover) + draws / 2;
  return (
    <tr>
      <td>
        <button type="button" class="move" onClick={props.onPlay}>
          {moveText(props.move)}
        </button>
      </td>
      <td class="figure">{decimal(props.games)}</td>
      <td class="figure">{finished ? percent(points / finished) : "–"}</td>
      <td>
        <div class="results" title={`1-0: ${first} · ½-½: ${draws} · 0-1: ${second}`}>
          {Object.entries({ first, draws, second }).map(([kind, count]) => (
            <span key={kind} class={kind} style={{ flex: count }}>
              {count / finished >= LEAST_LABELLED && percent(count / finished)}
            </span>
          ))}
        </div>
      </td>
    </tr>
  );
}
