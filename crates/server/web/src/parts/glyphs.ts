// Numeric annotation glyphs, as books print them.

/** Those up to this one judge the move. The later ones speak of the position. */
export const LAST_MOVE_GLYPH = 6;

const SINGLE: Record<number, string> = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  8: "□",
  10: "=",
  11: "=",
  12: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  20: "+−−",
  21: "−−+",
  140: "∆",
  141: "∇",
  142: "⌓",
  143: "≤",
  144: "=",
  145: "RR",
  146: "N",
};

/** These are White's, and the number after each says the same of Black. */
const PAIRED: Record<number, string> = {
  22: "⨀",
  26: "○",
  32: "⟳",
  36: "↑",
  40: "→",
  44: "=∞",
  132: "⇆",
  138: "⊕",
};

/** One that has no sign is shown by its number, as PGN writes it. */
export const glyphOf = (nag: number) => SINGLE[nag] ?? PAIRED[nag - (nag % 2)] ?? `$${nag}`;
