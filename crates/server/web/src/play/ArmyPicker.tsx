// Both armies, picked beside the diagrams of their pieces.

import type { Diagram, Side } from "../api/types";
import {
  DiagramLegend,
  diagramName,
  letterOf,
  MoveDiagram,
  ROLES,
  spelled,
} from "../board/essences";
import { Select } from "../parts/controls";
import { t } from "../preferences";
import { SIDES } from "../sides";
import { essenceName, pieceName, sideName } from "../words";

/** `armies`, with Classic pieces in place of those that `essences` lack. */
export const among = (essences: Diagram[], armies: string) =>
  spelled((side, role) => pieceOf(essences, letterOf(armies, side, role), role)?.letter);

const pieceOf = (essences: Diagram[], letter: string, role: string) =>
  essences.find((diagram) => diagram.letter === letter && diagram.role === role);

interface Props {
  essences: Diagram[];
  armies: string;
  onChange: (armies: string) => void;
}

export function ArmyPicker({ essences, armies, onChange }: Props) {
  const choices = (role: string) => essences.filter((diagram) => diagram.role === role);
  const roles = ROLES.filter((role) => choices(role).length > 0);
  const muster = (letter: Parameters<typeof spelled>[0]) => onChange(spelled(letter));
  const names = new Map(essences.map((it) => [it.letter, essenceName(it.essence)]));
  const withWhole = (owner: Side, letter: string) =>
    among(
      essences,
      spelled((side, role) => (side === owner ? letter : letterOf(armies, side, role))),
    );
  const enlist = (owner: Side, diagram: Diagram) =>
    muster((side, role) =>
      side === owner && role === diagram.role ? diagram.letter : letterOf(armies, side, role),
    );
  const shuffle = () =>
    muster((_, role) => choices(role)[Math.floor(Math.random() * choices(role).length)]?.letter);
  return (
    <section class="card armies">
      <header>
        <h2>{t.pickBothArmies}</h2>
        <button type="button" class="quiet" onClick={shuffle}>
          {t.shuffle}
        </button>
      </header>
      <div class="columns">
        {SIDES.map((side) => {
          const whole = [...names.keys()].find((letter) => withWhole(side, letter) === armies);
          return (
            <Select
              key={side}
              label={t.armyOf[side]}
              value={whole ?? ""}
              options={whole ? [...names] : [["", t.mixedArmy], ...names]}
              onChange={(letter) => onChange(withWhole(side, letter))}
            />
          );
        })}
      </div>
      <div class="columns">
        {roles.map((role) => (
          <div key={role}>
            <h3>{pieceName(role)}</h3>
            {choices(role).map((diagram) => (
              <figure key={diagram.letter}>
                <MoveDiagram diagram={diagram} />
                <figcaption>
                  <span>{essenceName(diagram.essence)}</span>
                  {SIDES.map((side) => (
                    <input
                      key={side}
                      type="radio"
                      class={side}
                      name={`${side} ${role}`}
                      title={sideName("chess", side)}
                      aria-label={`${sideName("chess", side)}: ${diagramName(diagram)}`}
                      checked={letterOf(armies, side, role) === diagram.letter}
                      onChange={() => enlist(side, diagram)}
                    />
                  ))}
                </figcaption>
              </figure>
            ))}
          </div>
        ))}
      </div>
      <DiagramLegend />
    </section>
  );
}
