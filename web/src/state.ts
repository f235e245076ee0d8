// What each view keeps in the address. These keys are a stored format: see "Links" in docs/explorer.md.
import type { About, Played, Side } from "./api/types";

export interface MatchState {
  played: Played[];
  side: Side;
  /** Whether moves show that they win or lose. */
  marks: boolean;
}

export interface BoardState extends MatchState {
  rows: string[];
}

export interface SoldiersState extends MatchState {
  rows: string[];
  k: number;
}

export interface HeapsState extends MatchState {
  game: string;
  to: number;
  at: string;
}

export interface RulesState extends MatchState {
  rules: string;
  at: string;
  player: 0 | 1;
  from: string;
  to: string;
  /** Whether the formula is only about the range. */
  bounded: boolean;
  tab: "values" | "formula" | "play" | "program";
}

export interface States {
  board: BoardState;
  soldiers: SoldiersState;
  heaps: HeapsState;
  rules: RulesState;
}

export type View = keyof States;

export interface ViewProps<State> {
  about: About;
  state: State;
  update: (change: Partial<State>) => void;
}

/** The longest side of a grid that the page draws. */
export const LONGEST_SIDE = 100;

export function defaultStates(about: About): States {
  const match: MatchState = { played: [], side: "first", marks: true };
  const { rules = "", at = "", from = "", to = "" } = about.examples[0] ?? {};
  return {
    board: { ...match, rows: ["273547", "352273", "785327", "237592", "523735"] },
    soldiers: { ...match, rows: ["-G-----R-", "R---G----", "-G------R", "---R--G--", "G----R---"], k: 2 },
    heaps: { ...match, game: "octal:0.77", to: 200, at: "7 12" },
    rules: { ...match, rules, at, player: 0, from, to, bounded: false, tab: "values" },
  };
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
const isOneOf =
  (...allowed: unknown[]): Check =>
  (value) =>
    allowed.includes(value);
const isPlayed: Check = (value) => {
  const { part, text, nth = 0 } = Object(value) as Record<string, unknown>;
  return isCount(part) && isText(text) && isCount(nth);
};

export function fitsOnPage(rows: unknown): boolean {
  const fits = (side: { length: number }): boolean => side.length >= 1 && side.length <= LONGEST_SIDE;
  return Array.isArray(rows) && fits(rows) && rows.every((row) => typeof row === "string" && fits(row));
}

const MATCH_CHECKS: Record<keyof MatchState, Check> = {
  played: (value) => Array.isArray(value) && value.every(isPlayed),
  side: isOneOf("first", "second", "both"),
  marks: isOneOf(true, false),
};

const CHECKS: { [V in View]: Record<keyof States[V], Check> } = {
  board: { ...MATCH_CHECKS, rows: fitsOnPage },
  soldiers: { ...MATCH_CHECKS, rows: fitsOnPage, k: isCount },
  heaps: { ...MATCH_CHECKS, game: isText, to: isCount, at: isText },
  rules: {
    ...MATCH_CHECKS,
    rules: isText,
    at: isText,
    player: isOneOf(0, 1),
    from: isText,
    to: isText,
    bounded: isOneOf(true, false),
    tab: isOneOf("values", "formula", "play", "program"),
  },
};

export function isView(name: string): name is View {
  return Object.hasOwn(CHECKS, name);
}

/** The known keys of a stored state. Throws if one has a value that the view cannot show. */
export function checked<V extends View>(view: V, stored: unknown): Partial<States[V]> {
  if (typeof stored !== "object" || stored === null) throw new Error("the state is not an object");
  const checks: Record<string, Check> = CHECKS[view];
  const known = Object.entries(stored).filter(([key]) => Object.hasOwn(checks, key));
  if (!known.every(([key, value]) => checks[key]?.(value))) throw new Error("the state has a bad value");
  return Object.fromEntries(known) as Partial<States[V]>;
}
