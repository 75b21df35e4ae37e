// The JSON of the API, which the server describes at /openapi.json.

export type Side = "first" | "second";
export type GameName = "chess" | "towers";
export type Score = { cp: number } | { mate: number };
export type Pair<T> = [T, T];

export interface Setup {
  game: GameName;
  rules?: string | null;
  armies?: string | null;
  chess960?: boolean;
  pieces?: string | null;
  position?: string | null;
}

export interface Move {
  text: string;
  san: string;
  squares: string[];
  promotion?: string;
  rook?: string;
}

export interface Frame {
  last: Move | null;
  position: string;
  turn: Side;
  number: number;
  check: boolean;
}

export interface Verdict {
  winner: Side | null;
  reason: string;
}

export interface Node {
  parent: number;
  text: string;
  nags?: number[];
  intro?: string[];
  comments?: string[];
}

export interface Study {
  setup: Setup;
  tags: Pair<string>[];
  comments: string[];
  nodes: Node[];
}

/** A study with its positions. Position 0 is the start, and position n follows the nth node. */
export interface Tree {
  study: Study;
  frames: Frame[];
}

export interface Line {
  setup: Setup;
  frames: Frame[];
  legal: Move[];
  verdict: Verdict | null;
}

export interface Opponent {
  player: string;
  level: number | null;
  playouts: number | null;
}

export interface TimeControl {
  initial_ms: number;
  increment_ms: number;
}

export interface Play {
  side: Side;
  opponent: Opponent;
  clock: TimeControl | null;
  remaining_ms: Pair<number> | null;
  running: boolean;
  legal: Move[];
  can_take_back: boolean;
  verdict: Verdict | null;
}

export interface Game extends Tree {
  id: number;
  revision: number;
  play: Play | null;
}

export interface Entry {
  id: number;
  changed: number;
  heading: {
    game: GameName;
    armies: string | null;
    players: Pair<string | null>;
    event: string | null;
    result: string | null;
    plies: number;
    side: Side | null;
  };
}

export interface Page<T> {
  total: number;
  games: T[];
}

export interface Imported {
  games: number[];
  position: Setup | null;
  skipped: number;
  problems: string[];
}

export interface Candidate {
  moves: Move[];
  score: Score;
  chances: number;
  standard_error: number | null;
}

export interface Thought {
  depth: number;
  nodes: number;
  ms: number;
  lines: Candidate[];
}

export type Judgement = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface Judged {
  judgement: Judgement | null;
  score: Score;
  chances: number;
  reason: { en: string; pt: string } | null;
  best: Move[];
}

export interface Review {
  accuracy: Pair<number | null>;
  moves: Judged[];
  annotated: string;
}

export interface Diagram {
  essence: string;
  letter: string;
  role: string;
  targets: { x: number; y: number; moves: boolean; captures: boolean; slides: boolean }[];
}

export interface Catalog extends Record<GameName, string[]> {
  rules: string[];
  essences: Diagram[];
  pieces: string | null;
}

export interface Standing {
  name: string;
  wins: number;
  draws: number;
  losses: number;
  forfeits: number;
  score: number;
  elo: number;
  elo_margin: number;
  slowest_ms: number;
  nodes: { limit: number; mean: number; overruns: number; kept: boolean } | null;
}

export interface Match {
  id: string;
  running: boolean;
  total: number;
  manifest: { date: string; game: GameName; conditions: Record<string, string> };
  summary: {
    games: number;
    repeated: number;
    finished: boolean;
    players: Standing[];
    endings: Record<string, number>;
    sprt: { llr: number; bounds: Pair<number>; accepted: string | null } | null;
  };
  curves: [games: number, elo: number, margin: number][][];
}

export interface MatchList {
  directory: string | null;
  matches: Match[];
  problems: string[];
}

export interface MatchGame {
  number: number;
  players: Pair<string>;
  verdict: Verdict;
  forfeit: boolean;
  plies: number;
}

export interface Replay extends Tree {
  verdict: Verdict;
  record: {
    names: Pair<string>;
    opening: string[];
    moves: { score: Score | null; depth: number; ms: number }[];
    forfeit?: { side?: Side; reason: string; request?: string; reply?: string };
  };
}
