// The names, numbers and sentences that several pages share.

import { Refusal } from "./api/client";
import type { GameName, Move, Opponent, Score, Setup, Side, Verdict } from "./api/types";
import { locale, t } from "./preferences";
import { ofSide } from "./sides";

const lookUp = (names: Record<string, string>, key: string) =>
  Object.hasOwn(names, key) ? names[key] : undefined;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const decimal = (value: number, digits = 0, isSigned = false) =>
  value.toLocaleString(locale(), {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: isSigned ? "exceptZero" : "auto",
  });

export const duration = (ms: number) =>
  ms < 1000 ? `${decimal(ms, ms < 10 ? 1 : 0)} ms` : `${decimal(ms / 1000, 1)} s`;

/** `score`, which is `side`'s own, as the first side reads it. */
export function scoreText(score: Score, side: Side = "first") {
  const sign = ofSide([1, -1], side);
  return "cp" in score ? decimal((sign * score.cp) / 100, 2, true) : `#${sign * score.mate}`;
}

const PORTUGUESE_LETTERS: Record<string, string> = { K: "R", Q: "D", R: "T", B: "B", N: "C" };

export const moveText = (move: Move) =>
  t(
    move.san,
    move.san.replace(/[KQRBN]/g, (letter) => PORTUGUESE_LETTERS[letter] ?? letter),
  );

export function gameName({ game, armies }: Pick<Setup, "game" | "armies">) {
  if (game === "towers") return t("Towers", "Torres");
  const isClassic = !armies || armies === "CCCC/CCCC";
  return isClassic ? t("Chess", "Xadrez") : t("Essence chess", "Xadrez de essências");
}

export const sideName = (game: GameName, side: Side) =>
  game === "chess"
    ? ofSide([t("White", "Brancas"), t("Black", "Pretas")], side)
    : ofSide([t("Team 1", "Time 1"), t("Team 2", "Time 2")], side);

export function pieceName(role: string) {
  const names = { pawn: "peão", knight: "cavalo", bishop: "bispo", rook: "torre", queen: "dama" };
  return capital(t(role, lookUp(names, role) ?? role));
}

export function essenceName(name: string) {
  const names = { Classic: "Clássica", Red: "Vermelha", Blue: "Azul" };
  return t(name, lookUp(names, name) ?? name);
}

export function rulesName(name: string) {
  const names = {
    Standard: t("Standard", "Oficiais"),
    Simple: t("Simple: no en passant, only queens", "Simples: sem en passant, só damas"),
    Malakh: t("Malakh: no castling", "Malakh: sem roque"),
    Plain: t("Plain: no castling or double step", "Básicas: sem roque nem passo duplo"),
  };
  return lookUp(names, name) ?? name;
}

export const opponentName = ({ player, level }: Opponent) =>
  level === null ? player : `${player} · ${t("level", "nível")} ${level}`;

export function reasonText(reason: string) {
  const reasons = {
    checkmate: t("Checkmate", "Xeque-mate"),
    stalemate: t("Stalemate", "Afogamento"),
    repetition: t("Threefold repetition", "Tripla repetição"),
    fifty_moves: t("Fifty-move rule", "Regra dos cinquenta lances"),
    dead_position: t("Insufficient material", "Material insuficiente"),
    climb: t("Climb to level 3", "Subida ao nível 3"),
    stuck: t("No legal turn", "Sem jogada possível"),
    resignation: t("Resignation", "Abandono"),
    time: t("Out of time", "Tempo esgotado"),
    adjudicated_win: t("Adjudicated win", "Vitória por arbitragem"),
    adjudicated_draw: t("Adjudicated draw", "Empate por arbitragem"),
    length_cap: t("Length limit", "Limite de lances"),
    silence: t("No answer", "Sem resposta"),
    crash: t("Crash", "Falha do programa"),
    illegal_move: t("Illegal move", "Lance ilegal"),
    flood: t("Flood of output", "Excesso de saída"),
  };
  return lookUp(reasons, reason) ?? reason;
}

export const resultText = ({ winner }: Verdict) =>
  winner ? ofSide(["1-0", "0-1"], winner) : "½-½";

export function winnerText(game: GameName, { winner }: Verdict) {
  if (!winner) return t("Draw", "Empate");
  const name = sideName(game, winner);
  return t(`${name} wins`, `${name} ${game === "chess" ? "vencem" : "vence"}`);
}

/** What went wrong, and the server's own words where they add something. */
export function errorText(error: unknown) {
  const code = error instanceof Refusal ? error.code : "";
  const sentences = {
    offline: t(
      "The server does not answer. Start torre serve again: every stored move is safe.",
      "O servidor não responde. Inicie torre serve de novo: os lances guardados estão a salvo.",
    ),
    illegal_move: t("That move cannot be played.", "Esse lance não pode ser jogado."),
    unreadable: t("That cannot be read.", "Não foi possível ler isso."),
    too_large: t("The file is too large.", "O arquivo é grande demais."),
    not_found: t("There is nothing here.", "Não há nada aqui."),
    conflict: t("The game has changed meanwhile.", "A partida mudou nesse meio-tempo."),
    busy: t(
      "The engine is busy. Close another tab, or wait.",
      "O motor está ocupado. Feche outra aba ou aguarde.",
    ),
    storage: t("The library cannot be used.", "Não foi possível usar a biblioteca."),
    bad_request: t("The server refused that.", "O servidor recusou o pedido."),
  };
  const sentence = lookUp(sentences, code) ?? t("Something went wrong.", "Algo deu errado.");
  const detail = capital(error instanceof Error ? error.message : String(error));
  return { sentence, detail: `${detail}.` === sentence ? "" : detail };
}
