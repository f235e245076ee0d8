// What each view holds. The keys that have a check are a stored format: see "Links" in docs/explorer.md.
import type { About, Played, Side } from "./api/types";

export interface MatchState {
  played: Played[];
  side: Side;
  /** The sides that the user had before, each with the number of moves played when it was given up. */
  earlier: [until: number, side: Side][];
  /** Whether moves show that they win or lose. */
  marks: boolean;
}

export interface PastedCase {
  rows: string[];
  k?: number;
}

export interface GridState extends MatchState {
  rows: string[];
  /** The grid with the cells that a smaller size has hidden. */
  whole: string[];
  /** The cases of the input that was pasted last, and which of them is open. */
  cases: PastedCase[];
  opened: number;
}

export interface SoldiersState extends GridState {
  k: number;
}

export interface HeapsState extends MatchState {
  game: string;
  to: number;
  at: string;
  /** The last game of each other kind. */
  others: Record<string, string>;
}

export const TABS = ["values", "formula", "proof", "play", "form", "program"] as const;

export interface RulesState extends MatchState {
  rules: string;
  claim: string;
  at: string;
  player: 0 | 1;
  from: string;
  to: string;
  /** Whether the user typed the start, or the range. Others may be replaced by ones that fit the rules. */
  ownStart: boolean;
  ownRange: boolean;
  /** Whether the formula and the proof are only about the range. */
  bounded: boolean;
  /** For the calculator of values. */
  expression: string;
  tab: (typeof TABS)[number];
  /** Tells one opened file from another, and is its draft's key. */
  file: string;
  /** Null for an example or a link that has not been edited. */
  name: string | null;
  /** The range of the other shape, numbers or pairs, as it was left. */
  otherRange?: { from: string; to: string; ownRange: boolean };
  /** The draft that was deleted as this file was opened. */
  deleted?: string;
}

export interface States {
  board: GridState;
  soldiers: SoldiersState;
  heaps: HeapsState;
  rules: RulesState;
}

export type View = keyof States;

export const NEW_GAME = { played: [], earlier: [] } satisfies Partial<MatchState>;

/** The longest side of a grid that the page draws. */
export const LONGEST_SIDE = 100;

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

export function defaultStates(about: About): States {
  const match: MatchState = { ...NEW_GAME, side: "first", marks: true };
  const grid = { ...match, whole: [], cases: [], opened: -1 };
  const { rules = "", at = "", from = "", to = "" } = about.examples[0] ?? {};
  const file = { rules, claim: "", file: newId(), name: null };
  const setup = { at, player: 0, from, to, ownStart: false, ownRange: false, bounded: false } as const;
  return {
    board: { ...grid, rows: ["273547", "352273", "785327", "237592", "523735"] },
    soldiers: { ...grid, rows: ["-G-----R-", "R---G----", "-G------R", "---R--G--", "G----R---"], k: 2 },
    heaps: { ...match, game: "octal:0.77", to: 200, at: "7 12", others: {} },
    rules: { ...match, ...file, ...setup, expression: "", tab: "values" },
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

const isSide = isOneOf("first", "second", "both");
const isBool = isOneOf(true, false);
const isEarlier: Check = (value) => Array.isArray(value) && isCount(value[0]) && isSide(value[1]);

const MATCH_CHECKS: Record<keyof MatchState, Check> = {
  played: (value) => Array.isArray(value) && value.every(isPlayed),
  side: isSide,
  earlier: (value) => Array.isArray(value) && value.every(isEarlier),
  marks: isBool,
};

const CHECKS: { [V in View]: { [Key in keyof States[V]]?: Check } } = {
  board: { ...MATCH_CHECKS, rows: fitsOnPage },
  soldiers: { ...MATCH_CHECKS, rows: fitsOnPage, k: isCount },
  heaps: { ...MATCH_CHECKS, game: isText, to: isCount, at: isText },
  rules: {
    ...MATCH_CHECKS,
    rules: isText,
    claim: isText,
    at: isText,
    player: isOneOf(0, 1),
    from: isText,
    to: isText,
    ownStart: isBool,
    ownRange: isBool,
    bounded: isBool,
    expression: isText,
    tab: isOneOf(...TABS),
  },
};

export const VIEWS = Object.keys(CHECKS) as View[];

export function isView(name: string): name is View {
  return Object.hasOwn(CHECKS, name);
}

/** The keys of a state that links and drafts hold. Throws if one has a value that the view cannot show. */
export function checked<V extends View>(view: V, stored: unknown): Partial<States[V]> {
  if (typeof stored !== "object" || stored === null) throw new Error("the state is not an object");
  const checks: Record<string, Check | undefined> = CHECKS[view];
  const known = Object.entries(stored).filter(([key]) => Object.hasOwn(checks, key));
  if (!known.every(([key, value]) => checks[key]?.(value))) throw new Error("the state has a bad value");
  return Object.fromEntries(known) as Partial<States[V]>;
}
