import type { Pair, Side } from "./api/types";

export const SIDES: Pair<Side> = ["first", "second"];

export const ofSide = <T>(pair: Pair<T>, side: Side): T => (side === "first" ? pair[0] : pair[1]);
export const other = (side: Side): Side => ofSide(["second", "first"], side);
export const colorOf = (side: Side) => ofSide<"white" | "black">(["white", "black"], side);
