// Chessground, told by the server what is legal.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Dests, Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move, Side } from "../api/types";
import { useKeys, useLatest } from "../hooks";
import { t } from "../preferences";
import { colorOf, ofSide } from "../sides";
import { pieceName } from "../words";
import type { Arrow, BoardProps } from "./Board";
import { essenceMarks, PieceIcon } from "./essences";

const BRUSHES = { blue: "blue", green: "green", grey: "paleGrey" };
const NO_MOVES: Move[] = [];

function destinations(legal: Move[]): Dests {
  const dests = new Map<string, string[]>();
  for (const { squares, rook } of legal) {
    const [from = "", to = ""] = squares;
    dests.set(from, [...new Set([...(dests.get(from) ?? []), to, rook ?? to])]);
  }
  return dests as Dests;
}

const shape = ({ move, color, weight }: Arrow): DrawShape => ({
  orig: move.squares[0] as Key,
  dest: move.squares[1] as Key,
  brush: BRUSHES[color],
  modifiers: { lineWidth: Math.round(4 + 10 * weight) },
});

/** The column and the row of a square on the screen, from the top left. */
function onScreen(square: string, viewer: Side) {
  const [file, rank] = [square.charCodeAt(0) - "a".charCodeAt(0), Number(square[1]) - 1];
  return viewer === "first" ? { x: file, y: 7 - rank } : { x: 7 - file, y: rank };
}

const corner = ({ x, y }: { x: number; y: number }) => ({
  left: `${x * 12.5}%`,
  top: `${y * 12.5}%`,
});

export function ChessBoard(props: BoardProps) {
  const { setup, frame, viewer, legal = NO_MOVES, arrows = [], badge } = props;
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api>(null);
  const [promotions, setPromotions] = useState(NO_MOVES);
  const [settled, setSettled] = useState(0);
  // Chessground knows how only the Classic pieces might move.
  const waiting = setup.armies ? undefined : props.waiting;

  const finish = async (move?: Move) => {
    setPromotions(NO_MOVES);
    if (move) await props.onMove?.(move.text);
    setSettled((count) => count + 1);
  };
  const dropped = useLatest((from: string, to: string) => {
    const fitting = legal.filter(
      ({ squares, rook }) => squares[0] === from && (squares[1] === to || rook === to),
    );
    if (fitting.length > 1) setPromotions(fitting);
    else finish(fitting[0]);
  });
  useKeys(promotions.length ? { Escape: () => finish() } : {});

  useLayoutEffect(() => {
    if (!element.current) return;
    const api = Chessground(element.current, {
      movable: { free: false, events: { after: (from, to) => dropped.current(from, to) } },
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
    });
    ground.current = api;
    // The page above the board can grow, and clicks would then miss their squares.
    element.current.addEventListener("pointerdown", () => api.state.dom.bounds.clear());
    return () => api.destroy();
  }, []);

  const ply = 2 * frame.number + ofSide([0, 1], frame.turn);
  const shownPly = useRef(ply);
  const scene = `${frame.position} ${frame.last?.text} ${settled}`;
  useLayoutEffect(() => {
    const { position, turn, check, last } = frame;
    const lastMove = last?.squares as Key[] | undefined;
    ground.current?.set({ fen: position, turnColor: colorOf(turn), check, lastMove });
    setPromotions(NO_MOVES);
    // A premove is an answer to the next move, and to no other position.
    if (ply < shownPly.current || ply > shownPly.current + 1) ground.current?.cancelPremove();
    shownPly.current = ply;
  }, [scene]);

  useLayoutEffect(() => {
    const mover = legal.length ? frame.turn : waiting;
    ground.current?.set({
      orientation: colorOf(viewer),
      // A king from a piece file may go two squares without castling.
      autoCastle: !setup.chess960 && !setup.pieces,
      movable: { color: mover && colorOf(mover), dests: destinations(legal) },
      premovable: { enabled: Boolean(waiting) },
    });
    if (legal.length) ground.current?.playPremove();
    else if (!waiting) ground.current?.cancelPremove();
  }, [scene, legal, waiting, viewer]);

  useLayoutEffect(() => ground.current?.setAutoShapes(arrows.map(shape)), [arrows]);

  const labelled = arrows.filter((arrow) => arrow.label);
  const reached = frame.last?.squares[1];
  return (
    <div class="board" style={essenceMarks(setup.armies)} data-position={frame.position}>
      <div ref={element} />
      {[...new Set(labelled.map(({ move }) => move.squares[1] ?? ""))].map((square) => (
        <div key={square} class="over-square" style={corner(onScreen(square, viewer))}>
          {labelled
            .filter(({ move }) => move.squares[1] === square)
            .map(({ move, color, label }) => (
              <span key={move.text} class={`arrow-label ${color}`}>
                {label}
              </span>
            ))}
        </div>
      ))}
      {badge && reached && (
        <div class="over-square" style={corner(onScreen(reached, viewer))}>
          <span class={`badge ${badge.kind}`}>{badge.glyph}</span>
        </div>
      )}
      {promotions.length > 0 && (
        <div class="promotion">
          <button type="button" aria-label={t.cancel} onClick={() => finish()} />
          {promotions.map((move, index) => {
            const { x, y } = onScreen(move.squares[1] ?? "", viewer);
            return (
              <button
                type="button"
                key={move.text}
                class="over-square"
                style={corner({ x, y: y ? y - index : index })}
                aria-label={pieceName(move.promotion ?? "")}
                onClick={() => finish(move)}
              >
                <PieceIcon piece={move.promotion ?? ""} side={frame.turn} />
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}
