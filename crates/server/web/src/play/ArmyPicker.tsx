// Both armies, picked beside the diagrams of their pieces.

import type { Catalog, Diagram, Side } from "../api/types";
import { DiagramLegend, diagramName, letterOf, MoveDiagram, ROLES } from "../board/essences";
import { t } from "../preferences";
import { SIDES } from "../sides";
import { essenceName, pieceName, sideName } from "../words";

interface Props {
  catalog: Catalog;
  armies: string;
  onChange: (armies: string) => void;
}

export function ArmyPicker({ catalog, armies, onChange }: Props) {
  const choices = (role: string) => catalog.essences.filter((diagram) => diagram.role === role);
  const muster = (letter: (side: Side, role: string) => string | undefined) =>
    onChange(SIDES.map((side) => ROLES.map((role) => letter(side, role)).join("")).join("/"));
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
        {ROLES.map((role) => (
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
