// The answers of the server's routes, as docs/explorer.md describes them.

/** A 64-bit number, as its digits where a double would round it. */
export type Int = number | string;
export type Winner = "first" | "second" | "draw";
export type Result = "win" | "loss" | "draw";
export type Side = "first" | "second" | "both";

export interface Problem {
  kind: string;
  message: string;
  place: { source: string; line: number; column: number; length: number } | null;
  notes: string[];
  hint: string | null;
}

export interface Progress {
  label: string;
  done: number;
  total: number | null;
}

/** The keys by which a request names its game. */
export type GameKeys = { game: string; set?: Record<string, number> } | { rules: string };

export interface Example {
  name: string;
  title: string;
  rules: string;
  at: string;
  from: string;
  to: string;
}

export interface About {
  version: string;
  examples: Example[];
  non_prime_digits: string;
}

export interface Played {
  part: number;
  text: string;
  nth?: number;
}

export interface RatedMove extends Played {
  result: Result;
  values: Int[] | null;
  grundy: Int | null;
  score: Int | null;
  ends: Result | null;
}

export interface Part {
  lines: string[];
  grundy: Int | null;
  more: boolean;
}

export interface Situation {
  played: Played[];
  player: 0 | 1;
  to_move: "first" | "second";
  result: Winner | null;
  ends: Result | null;
  points: [Int, Int] | null;
  sides: [string, string] | null;
  grundy?: Int | null;
  score?: Int | null;
  plies?: Int | null;
  outlook: Result | null;
  reply: Played | null;
  parts: Part[];
  moves: RatedMove[];
}

export interface Step {
  row: number;
  from: number;
  to: number;
}

export interface Destination extends Step {
  result: Result;
}

export interface FormationRow {
  cells: string;
  gap: number | null;
  free_for: 0 | 1 | null;
}

export interface Formation {
  rows: FormationRow[];
  column_sums: number[];
  remainders: number[];
  text: string | null;
  result: Result | null;
  destinations: Destination[];
  best: Destination[];
}

/** A case of a game whose position is one grid. */
export interface GridCase {
  at: [string[]];
  set: { K?: Int };
}

export interface Plot {
  about: "grundy" | "score" | "winner";
  from: Int;
  to: Int;
  least: Int;
  largest: Int;
  second_wins: number;
  per_column: number;
  per_band: Int;
  columns: [number, number][][];
}

export interface PairRow {
  at: [Int, Int];
  winner: Winner;
  grundy: Int | null;
  score: Int | null;
}

export interface PairTable {
  from: [Int, Int];
  to: [Int, Int];
  rows: PairRow[];
}

export interface Period {
  proved: boolean;
  preperiod: number | null;
  period: number | null;
  computed: number;
  periodic_part: Int[] | null;
  exceptions: [number, Int][] | null;
}

export interface Rule {
  about: "second_wins" | "grundy";
  status: "proved" | "fits";
  text: string;
  evidence: string;
  python: string;
  cpp: string;
}

export interface Clues {
  checked: number;
  extent: string;
  losing: unknown[];
  losing_count: number;
  differences: Int[];
  values: Int[];
  oeis: string;
}

export interface Guess {
  rules: Rule[];
  clues: Clues | null;
  notes: string[];
}

/** The answer of each route, as the page calls it. */
export interface Answers {
  solve: { winner: Winner };
  read: { cases: GridCase[] };
  random: GridCase;
  play: Situation;
  soldiers: Situation & { formation: Formation };
  table: PairTable;
  plot: Plot;
  period: Period;
  guess: Guess;
}
