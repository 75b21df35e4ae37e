// The board of Towers. A turn is picked cell by cell: the professor, where to, where to build.

import { useRef, useState } from "preact/hooks";
import type { Move, Side } from "../api/types";
import { useKeys } from "../hooks";
import { t } from "../preferences";
import { ofSide } from "../sides";
import { sideName } from "../words";
import type { Arrow, BoardProps } from "./Board";
import {
  Building,
  CELL,
  Ground,
  NAMES,
  type Point,
  Professor,
  TurnArrow,
  translate,
} from "./towersShapes";

const FILES = [..."abcde"];
const RANKS = [..."54321"];
const CELLS = RANKS.flatMap((rank) => FILES.map((file) => file + rank));
const SIZE = FILES.length * CELL;

const startsWith = (move: Move, cells: string[]) =>
  cells.every((cell, index) => move.squares[index] === cell);

/** A team with its professors. */
export const teamText = (side: Side) =>
  `${sideName("towers", side)}: ${ofSide([NAMES.slice(0, 2), NAMES.slice(2)], side).join(", ")}`;

export function TowersBoard(props: BoardProps) {
  const { frame, viewer, own, legal = [], arrows = [], badge, onMove } = props;
  /** The cell that is being pressed, and whether that took hold of a professor. */
  const pressed = useRef<{ cell: string; isGrip: boolean }>(undefined);
  const svg = useRef<SVGSVGElement>(null);
  const [picking, setPicking] = useState({ position: "", cells: [] as string[] });
  const [drag, setDrag] = useState<{ from: string; point?: Point }>();
  const picked = picking.position === frame.position ? picking.cells : [];
  const setPicked = (cells: string[]) => setPicking({ position: frame.position, cells });
  useKeys({ Escape: () => setPicked([]) });

  const [rows = "", ...teams] = frame.position.split(" ");
  const levels = [...rows.replaceAll("/", "")].map(Number);
  const homes = teams.slice(0, 2).flatMap((team) => team.split(","));
  const onScreen = viewer === "first" ? CELLS : CELLS.toReversed();
  const centre = (cell: string): Point => {
    const index = onScreen.indexOf(cell);
    const [column, row] = [index % FILES.length, Math.floor(index / FILES.length)];
    return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
  };
  const levelOf = (cell: string) => levels[CELLS.indexOf(cell)] ?? 0;
  const targets = (cells: string[]) =>
    new Set(legal.filter((move) => startsWith(move, cells)).map((it) => it.squares[cells.length]));

  const pick = async (cell: string) => {
    const restart = targets([]).has(cell) && cell !== picked[0] ? [cell] : [];
    const cells = targets(picked).has(cell) ? [...picked, cell] : restart;
    setPicked(cells);
    const move = legal.find((it) => it.squares.length === cells.length && startsWith(it, cells));
    if (!move) return;
    await onMove?.(move.text);
    setPicking((now) => (now.cells === cells ? { ...now, cells: [] } : now));
  };
  const pointAt = (event: PointerEvent): Point => {
    const box = svg.current?.getBoundingClientRect() ?? new DOMRect();
    const scale = SIZE / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  };
  const cellAt = ({ x, y }: Point) =>
    CELLS.find(
      (it) => Math.max(Math.abs(centre(it).x - x), Math.abs(centre(it).y - y)) <= CELL / 2,
    );
  // A press only takes hold of a professor. All else waits for the release, which a swipe never has.
  const press = (event: PointerEvent) => {
    const cell = cellAt(pointAt(event));
    if (event.button !== 0 || !cell) return;
    const isGrip = homes.includes(cell) && picked[0] !== cell && targets([]).has(cell);
    pressed.current = { cell, isGrip };
    svg.current?.setPointerCapture(event.pointerId);
    if (!isGrip) return;
    setPicked([cell]);
    setDrag({ from: cell });
  };
  const letGo = () => {
    pressed.current = undefined;
    setDrag(undefined);
  };
  const release = (event: PointerEvent) => {
    const [start, cell] = [pressed.current, cellAt(pointAt(event))];
    letGo();
    if (!start || !cell) return;
    if (start.isGrip ? targets([start.cell]).has(cell) : cell === start.cell) pick(cell);
  };

  const isPlacing = legal[0]?.squares.length === 1;
  const offered = picked.length || isPlacing ? targets(picked) : new Set();
  const rowOf = (arrow: Arrow) =>
    arrows.filter(({ move }) => move.squares.at(-1) === arrow.move.squares.at(-1)).indexOf(arrow);
  const last = frame.last?.squares ?? [];
  const reached = last[1] ?? last[0];
  return (
    <div class="board" data-position={frame.position}>
      <svg
        ref={svg}
        class={legal.length ? "towers-board live" : "towers-board"}
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        role="img"
        aria-label={`${t.towers}: ${frame.position}`}
        onPointerDown={press}
        onPointerMove={(event) => drag && setDrag({ ...drag, point: pointAt(event) })}
        onPointerUp={release}
        onPointerCancel={letGo}
        onTouchStart={(event) => pressed.current?.isGrip && event.preventDefault()}
      >
        {onScreen.map((cell, index) => (
          <g key={cell} data-cell={cell} transform={translate(centre(cell))}>
            <Ground kind={index % 2 ? "" : "pale"} />
            {last.slice(0, 2).includes(cell) && <Ground kind="last" />}
            {picked.includes(cell) && <Ground kind="picked" />}
            <Building level={levelOf(cell)} isNew={last[2] === cell} />
            <text class="coordinate" x={-47} y={-40}>
              {index % FILES.length === 0 && cell[1]}
            </text>
            <text class="coordinate" x={42} y={47.5}>
              {index >= CELLS.length - FILES.length && cell[0]}
            </text>
          </g>
        ))}
        {picked.length === 0 &&
          arrows
            .toReversed()
            .map((arrow) => (
              <TurnArrow key={arrow.move.text} arrow={arrow} centre={centre} row={rowOf(arrow)} />
            ))}
        {homes.map((home, index) => {
          const cell = (home === picked[0] && picked[1]) || home;
          const held = drag?.from === home ? drag.point : undefined;
          return (
            home !== "-" && (
              <Professor
                key={index}
                index={index}
                point={held ?? centre(cell)}
                level={levelOf(cell)}
                isHeld={Boolean(held)}
                own={own}
              />
            )
          );
        })}
        {CELLS.filter((cell) => offered.has(cell)).map((cell) => (
          <g key={cell} class="target" data-target={cell} transform={translate(centre(cell))}>
            <circle r={picked.length === 2 ? 15 : 10} />
            {picked.length === 2 && <path d="M-7 0H7M0-7V7" />}
          </g>
        ))}
        {badge && reached && (
          <g class={`svg-badge ${badge.kind}`} transform={translate(centre(reached))}>
            <circle cx={30} cy={-32} r={13} />
            <text x={30} y={-32}>
              {badge.glyph}
            </text>
          </g>
        )}
      </svg>
    </div>
  );
}

export const TowersGuide = () => (
  <section class="card">
    <h2>{t.howToPlay}</h2>
    <svg class="towers-board levels" viewBox={`0 0 ${4 * CELL} ${CELL}`} aria-hidden="true">
      {[1, 2, 3, 4].map((level) => (
        <g key={level} transform={translate({ x: (level - 0.5) * CELL, y: CELL / 2 })}>
          <Ground kind="" />
          <Building level={level} isNew={false} />
        </g>
      ))}
    </svg>
    <p>{t.towersTurn}</p>
    <p>{t.towersGoal}</p>
  </section>
);
