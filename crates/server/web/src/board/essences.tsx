// How essences look: a mark on each piece, and a diagram of its moves.

import { Fragment, h } from "preact";
import type { Diagram, Setup, Side } from "../api/types";
import { useAnswer } from "../hooks";
import { t } from "../preferences";
import { colorOf, ofSide, other, SIDES } from "../sides";
import { essenceName, lookUp, pieceName } from "../words";

/** The pieces, in the order of an army's letters. */
export const ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/** The letter of the essence of `side`'s `role`, in armies such as `CCCC/RRBB`. */
export const letterOf = (armies: string, side: Side, role: string) =>
  armies.split("/")[ofSide([0, 1], side)]?.[ROLES.indexOf(role)] ?? "C";

/** The armies with these letters. Those of a Classic queen and king are left out. */
export const spelled = (letter: (side: Side, role: string) => string | undefined) =>
  SIDES.map((side) => ROLES.map((role) => letter(side, role) ?? "C").join(""))
    .map((army) => army.replace(/C{1,2}$/, ""))
    .join("/");

const SHAPES: Record<string, string> = {
  R: '<path d="M10 1.5l9 16H1z" fill="#d92b2b"/>',
  B: '<circle cx="10" cy="10" r="8" fill="#1f6fe0"/>',
};

/** A mark differs in shape as well as colour. An essence from a piece file shows its letter. */
function mark(letter: string) {
  if (letter === "C") return "none";
  const shape =
    SHAPES[letter] ??
    `<rect x="2" y="2" width="16" height="16" rx="2" fill="#7a3fc0"/>
     <text x="10" y="14.5" text-anchor="middle" font-family="sans-serif" font-size="12"
       font-weight="bold" fill="#fff" stroke="none">&#${letter.codePointAt(0)};</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" stroke="#fff"
    stroke-width="1.6" stroke-linejoin="round">${shape}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

/** The CSS variables that mark the pieces within an element. */
export const essenceMarks = (armies?: string | null) =>
  Object.fromEntries(
    SIDES.flatMap((side) =>
      ROLES.map((role) => [`--${colorOf(side)}-${role}`, mark(letterOf(armies ?? "", side, role))]),
    ),
  );

export const PieceIcon = (props: { piece: string; side: Side; letter?: string }) => (
  <span class="cg-wrap piece-icon">
    {h("piece", {
      class: `${props.piece} ${colorOf(props.side)}`,
      style: props.letter && { "--mark": mark(props.letter) },
    })}
  </span>
);

export const diagramName = ({ essence, role }: Diagram) =>
  `${pieceName(role)} · ${essenceName(essence)}`;

interface DiagramProps {
  diagram: Diagram;
  side?: Side;
  viewer?: Side;
}

/** The moves of one manner, on a board with `viewer` at the bottom. The other side's are turned. */
function Squares(props: DiagramProps & { manner: string }) {
  const { diagram, manner, side = "first", viewer = side } = props;
  const turn = side === viewer ? 1 : -1;
  const span = Array.from({ length: 2 * diagram.radius + 1 }, (_, at) => at - diagram.radius);
  const square = (x: number, y: number) => {
    if (x === 0 && y === 0) {
      return <PieceIcon piece={diagram.role} side={side} letter={diagram.letter} />;
    }
    const ways = diagram.targets.filter((it) => it.manner === manner && it.x === x && it.y === y);
    const [moves, captures] = [ways.some((way) => way.moves), ways.some((way) => way.captures)];
    const kind = moves && captures ? "both" : moves ? "moves-only" : "captures-only";
    const slides = ways.every((way) => way.slides) ? "slides" : "";
    return ways.length > 0 && <i class={`reach ${kind} ${slides}`} />;
  };
  return (
    <div
      class="diagram"
      role="img"
      aria-label={diagramName(diagram)}
      style={{ "--span": span.length }}
    >
      {span.flatMap((row) =>
        span.map((x) => <span key={`${x} ${row}`}>{square(turn * x, turn * -row)}</span>),
      )}
    </div>
  );
}

/** A piece's moves. Those that need something more have a board of their own, which says what. */
export function MoveDiagram(props: DiagramProps) {
  const manners = [...new Set(props.diagram.targets.map((target) => target.manner))];
  return (
    <>
      {manners.map((manner) => (
        <Fragment key={manner}>
          <Squares {...props} manner={manner} />
          {manner !== "plain" && <small class="manner">{lookUp(t.manners, manner)}</small>}
        </Fragment>
      ))}
    </>
  );
}

export const DiagramLegend = () => (
  <ul class="legend">
    {Object.entries({
      both: t.movesOrCaptures,
      "both slides": t.slides,
      "moves-only": t.onlyMoves,
      "captures-only": t.onlyCaptures,
    }).map(([kind, text]) => (
      <li key={kind}>
        <span>
          <i class={`reach ${kind}`} />
        </span>
        {text}
      </li>
    ))}
  </ul>
);

/** What the server makes of the text of a piece file. */
export const usePieceFile = (text: string) =>
  useAnswer("POST /api/pieces", { body: new Blob([text]) }, { version: text });

/** How the pieces in play move, where they are not Classic. */
export const ArmyGuide = ({ setup, viewer }: { setup: Setup; viewer: Side }) =>
  setup.armies ? <Guide armies={setup.armies} pieces={setup.pieces ?? ""} viewer={viewer} /> : null;

function Guide({ armies, pieces, viewer }: { armies: string; pieces: string; viewer: Side }) {
  const essences = usePieceFile(pieces).fresh?.essences ?? [];
  const figures = [other(viewer), viewer].flatMap((side) =>
    essences
      .filter(({ letter, role }) => letter !== "C" && letter === letterOf(armies, side, role))
      .map((diagram) => (
        <figure key={`${side} ${diagram.role}`} class={side}>
          <MoveDiagram diagram={diagram} side={side} viewer={viewer} />
          <figcaption>{diagramName(diagram)}</figcaption>
        </figure>
      )),
  );
  return (
    <section class="card">
      <h2>{t.howPiecesMove}</h2>
      <div class="guide">{figures}</div>
      <DiagramLegend />
    </section>
  );
}
