// The names, numbers and sentences that several pages share.

import { Refusal } from "./api/client";
import type { GameName, Move, Opponent, Score, Setup, Side, Verdict } from "./api/types";
import { t } from "./preferences";
import { ofSide } from "./sides";

export const lookUp = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? names[key] : undefined;

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const decimal = (value: number, digits = 0, isSigned = false) =>
  value.toLocaleString(t.locale, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: isSigned ? "exceptZero" : "auto",
  });

export const percent = (share: number, digits = 0) => `${decimal(100 * share, digits)}%`;

/** A day, a month or a year, such as `2024-05-31` or `2024.05`. Any other text stays as it is. */
export function dateText(text: string) {
  const [, year, month, day] = /^(\d{4})(?:[.-](\d\d))?(?:[.-](\d\d))?$/.exec(text) ?? [];
  const date = new Date([year, month, day].filter(Boolean).join("-"));
  const parts = { year: "numeric", month: month && "short", day: day && "numeric" };
  const options = { ...parts, timeZone: "UTC" } as Intl.DateTimeFormatOptions;
  return Number.isNaN(date.getTime()) ? text : date.toLocaleDateString(t.locale, options);
}

export const duration = (ms: number) =>
  ms < 1000 ? `${decimal(ms, ms < 10 ? 1 : 0)} ms` : `${decimal(ms / 1000, 1)} s`;

/** `score`, which is `side`'s own, as the first side reads it. */
export function scoreText(score: Score, side: Side = "first") {
  const sign = ofSide([1, -1], side);
  return "cp" in score ? decimal((sign * score.cp) / 100, 2, true) : `#${sign * score.mate}`;
}

export const moveText = (move: Move) =>
  move.san.replace(/[KQRBN]/g, (letter) => lookUp(t.letters, letter) ?? letter);

export function gameName({ game, armies }: Pick<Setup, "game" | "armies">) {
  if (game === "towers") return t.towers;
  const isClassic = !armies || armies === "CCCC/CCCC";
  return isClassic ? t.chess : t.essenceChess;
}

export const sideName = (game: GameName, side: Side) =>
  game === "chess" ? ofSide([t.white, t.black], side) : ofSide([t.team1, t.team2], side);

export const pieceName = (role: string) => lookUp(t.pieces, role) ?? role;
export const essenceName = (name: string) => lookUp(t.essences, name) ?? name;
export const rulesName = (name: string) => lookUp(t.ruleSets, name) ?? name;
export const reasonText = (reason: string) => lookUp(t.endings, reason) ?? reason;

/** A tag's value. Those that Torre writes itself are English in the file, since files travel. */
export const tagText = (value?: string | null) => value && (lookUp(t.ownTags, value) ?? value);

export function opponentName({ player, level, rating }: Opponent) {
  if (rating) return `Torre ${rating}`;
  return typeof level !== "number" ? player : `${player} · ${t.atLevel(level)}`;
}

export const resultText = ({ winner }: Verdict) =>
  winner ? ofSide(["1-0", "0-1"], winner) : "½-½";

export function winnerText(game: GameName, { winner }: Verdict) {
  if (!winner) return t.draw;
  const name = sideName(game, winner);
  return game === "chess" ? t.colorWins(name) : t.teamWins(name);
}

/** What went wrong, its cause, and whatever can be said in English alone. */
export function errorText(error: unknown) {
  const refusal = error instanceof Refusal ? error : undefined;
  const sentence = lookUp(t.refusals, refusal?.code ?? "") ?? t.refusals.internal;
  const cause = refusal?.translations[t.serverLanguage];
  const english = cause ? "" : error instanceof Error ? error.message : String(error);
  return { sentence, cause: capital(cause ?? ""), english: capital(english) };
}
