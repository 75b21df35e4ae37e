import type { Frame, Move, Setup, Side } from "../api/types";
import { ChessBoard } from "./ChessBoard";
import { TowersBoard } from "./TowersBoard";

export interface Arrow {
  move: Move;
  color: "blue" | "green" | "grey";
  /** From 0 to 1. */
  weight: number;
  label?: string;
}

export interface BoardProps {
  setup: Setup;
  frame: Frame;
  /** The side at the bottom. */
  viewer: Side;
  /** The moves that the person may make now. */
  legal?: Move[];
  /** The side that may choose its move while the other thinks. */
  waiting?: Side;
  /** The side that the person plays. */
  own?: Side;
  arrows?: Arrow[];
  /** A mark on the last move. */
  badge?: { glyph: string; kind: string };
  /** Once this settles, the board shows `frame` again, be it new or not. */
  onMove?: (text: string) => Promise<unknown>;
}

export const Board = (props: BoardProps) =>
  props.setup.game === "chess" ? <ChessBoard {...props} /> : <TowersBoard {...props} />;
