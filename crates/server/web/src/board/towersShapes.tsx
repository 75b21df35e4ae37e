// What stands on the board of Towers, each drawn around the centre of its cell.

import type { Side } from "../api/types";
import type { Arrow } from "./Board";

export const CELL = 100;

export interface Point {
  x: number;
  y: number;
}

export const translate = ({ x, y }: Point) => `translate(${x} ${y})`;

/** The width of each storey, and how far it rises on the screen. */
const STOREYS = [80, 63, 46];
const RISE = 4;
const DOME = 4;
export const NAMES = ["Claro", "Rey", "Karin", "Beatriz"];

const square = (side: number, lift = 0) => ({
  x: -side / 2,
  y: -side / 2 - lift,
  width: side,
  height: side,
});

export const Ground = ({ kind }: { kind: string }) => (
  <rect class={`ground ${kind}`} {...square(CELL)} />
);

/** A level shows three ways: in storeys, in the colour of the roof, and as a numeral. */
export function Building({ level, isNew }: { level: number; isNew: boolean }) {
  if (level === 0) return null;
  return (
    <g class={`building level-${level} ${isNew ? "new" : ""}`}>
      {STOREYS.slice(0, level).map((side, index) => (
        <g key={side}>
          <rect class="wall" rx={6} {...square(side, (index - 1) * RISE)} />
          <rect class={`roof storey-${index + 1}`} rx={6} {...square(side, index * RISE)} />
        </g>
      ))}
      {level === DOME ? (
        <>
          <circle class="dome" cy={-2 * RISE} r={24} />
          <ellipse class="shine" cx={-8} cy={-18} rx={7} ry={5} />
        </>
      ) : (
        <g class="numeral" transform="translate(-31 33)">
          <circle r={11} />
          <text>{level}</text>
        </g>
      )}
    </g>
  );
}

interface ProfessorProps {
  index: number;
  point: Point;
  level: number;
  isHeld: boolean;
  /** The person's team, whose professors wear a ring. */
  own?: Side;
}

/** One team is round and the other has corners, so that colour is not needed. */
export function Professor({ index, point, level, isHeld, own }: ProfessorProps) {
  const isFirst = index < 2;
  return (
    <g
      class={`professor ${isFirst ? "first" : "second"} ${isHeld ? "held" : ""}`}
      style={{ transform: `translate(${point.x}px, ${point.y - Math.max(level - 1, 0) * RISE}px)` }}
    >
      <title>{NAMES[index]}</title>
      {own === (isFirst ? "first" : "second") && <circle class="own" r={33} />}
      {isFirst ? <circle r={23} /> : <rect {...square(41)} rx={7} transform="rotate(45)" />}
      <text>{NAMES[index]?.[0]}</text>
    </g>
  );
}

/** An arrow for the move, and a frame around the build or the placement. Labels that share
 * a cell take a `row` each. */
export function TurnArrow(props: { arrow: Arrow; centre: (cell: string) => Point; row: number }) {
  const { arrow, centre, row } = props;
  const points = arrow.move.squares.map(centre);
  const [from, to, build] = points;
  if (!from) return null;
  const framed = to ? build : from;
  const width = 3 + 6 * arrow.weight;
  const [dx, dy] = [(to ?? from).x - from.x, (to ?? from).y - from.y];
  const neck = Math.hypot(dx, dy) - 3 * width;
  const outline = `M26 ${width / 2}H${neck}v${1.3 * width}l${3 * width} ${-1.8 * width}
    l${-3 * width} ${-1.8 * width}v${1.3 * width}H26z`;
  const turn = `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return (
    <g class={`arrow ${arrow.color}`}>
      {to && <path d={outline} transform={`${translate(from)} ${turn}`} />}
      {framed && <rect transform={translate(framed)} rx={6} {...square(30 + 26 * arrow.weight)} />}
      {arrow.label && (
        <text transform={translate(framed ?? to ?? from)} y={-40 + 12 * row}>
          {arrow.label}
        </text>
      )}
    </g>
  );
}
