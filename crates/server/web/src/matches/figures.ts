// A match's figures, as `torre match` prints them.

import type { Results, Standing } from "../api/types";
import { decimal } from "../words";

/** A player with no game that counts has no margin, and so no figures. */
export const isRated = ({ elo_margin }: Standing) => elo_margin > 0;

/** `+12.3 ± 8.0`, or after a clean sweep the bound, `> +645`. */
export function eloText(player: Standing) {
  const { elo, elo_margin, sweep } = player;
  if (!isRated(player)) return "–";
  if (sweep) return `${sweep === "won" ? ">" : "<"} ${decimal(elo, 0, true)}`;
  return `${decimal(elo, 1, true)} ± ${decimal(elo_margin, 1)}`;
}

export const resultsText = ({ wins, draws, losses }: Results) =>
  wins + draws + losses ? `+${decimal(wins)} =${decimal(draws)} -${decimal(losses)}` : "–";
