// Generated from the types of grundy-api. After changing them, run: GRUNDY_UPDATE=1 cargo test -p grundy-api

/** A whole number, as its digits where a double would round it. */
export type Int = number | string;

export type About = { version: string, games: Array<GameInfo>, examples: Array<Example>, non_prime_digits: string, };

export type Answer = { winner: Winner, grundy: Nimber | null,
/**
 * The mover's points minus the opponent's.
 */
score: Int | null,
/**
 * The moves of both players when the winner hurries and the loser stalls.
 */
plies: Int | null,
/**
 * There whenever the mover wins by moving, can hold a draw, or has a move in a scoring game.
 */
move: Move | null,
/**
 * Exact, unless a formula was asked for.
 */
basis: Basis, };

export type Bands = { about: Quantity, from: Int, to: Int, least: Int, largest: Int, second_wins: number, per_column: number, per_band: Int,
/**
 * For each column, the first and last band of each run of bands that hold a value.
 */
columns: Array<Array<[number, number]>>, };

export type Basis = "exact" | "proved" | "fits";

export type Battle = { formation: Formation, played: Array<Played>,
/**
 * The indices in `played` of the moves after which the mover moved again.
 */
extra_turns?: Array<number>, at: Array<Position>, player: Player, to_move: "first" | "second",
/**
 * `None` while the game goes on.
 */
result: Winner | null, ends: Ending | null, points: [Int, Int] | null,
/**
 * What the game calls players 0 and 1, where their moves differ.
 */
sides: [string, string] | null,
/**
 * For the player to move, with the points so far.
 */
outlook: Ending | null,
/**
 * What the engine would play.
 */
reply: Played | null, parts: Array<Part>, moves: Array<RatedMove>,
/**
 * How many of the given moves were not played, from the first that was not legal on.
 */
set_aside?: number, scene?: Scene, } & Partial<Answer>;

export type BuiltinKeys = { game: string, };

export type Calc = { expression: string, };

export type Case = { at: Array<Position>, player: Player, set: { [key in string]: Position }, };

export type Cases = { cases: Array<Case>, };

export type Destination = { row: number, from: number, to: number,
/**
 * For the mover, if the move ends with this step.
 */
result: Ending, };

export type Dyadic = string;

export type Ending = "win" | "loss" | "draw";

export type Example = { name: string, title: string, rules: string, at: string, from: string, to: string, };

export type Export = { source: string,
/**
 * What its answers rest on.
 */
basis: Basis,
/**
 * On how many inputs it agreed with the solver.
 */
checked: number,
/**
 * Its time on the input that was given, if it finished.
 */
seconds: number | null,
/**
 * Sentences on what could not be done, or may go wrong.
 */
notes: Array<string>, };

export type ExportMethod = "proved" | "search" | "rule";

export type ExportProgram = { lang: Language, method?: ExportMethod, player?: Player,
/**
 * A judge's input, to time the program on.
 */
input?: string,
/**
 * On how many made-up inputs to check it.
 */
checks?: number,
/**
 * How many seconds it may take on one of them.
 */
timeout?: number, };

export type Figure = { "kind": "grid", rows: Array<Array<string>>, caption: Array<string>, } | { "kind": "heaps", sizes: Array<Int>, } | { "kind": "text", lines: Array<string>, };

export type FindPeriod = {
/**
 * The last heap to compute.
 */
to?: Int, };

export type FindRule = { from?: Point | string, to?: Point | string, player?: Player, seed?: Int, };

export type FindValue = { at: Position[] | string, explain?: boolean, };

export type FirstMoves = { settled: number, total: number, };

export type Fit = { at?: Position[] | string, from?: Point | string, to?: Point | string, player?: Player, };

export type Fitting = {
/**
 * Whether the rules gave a move there. Null if they were too slow to tell.
 */
start_fits: boolean | null, range_fits: boolean | null,
/**
 * A start that has a move, as text.
 */
at: string | null,
/**
 * The ends of a range, as text, if the positions are numbers or pairs.
 */
range: [string, string] | null,
/**
 * A fault of the rules at a small position, which `range` leaves out if it can.
 */
fault: Problem | null,
/**
 * The first positions of a line of play that does not seem to end, and one far down it.
 */
endless: Array<string> | null,
/**
 * Whether the game makes up positions of its own.
 */
samples: boolean,
/**
 * The names of players 0 and 1, where their moves differ.
 */
sides: [string, string] | null, };

export type Formation = { rows: Array<FormationRow>,
/**
 * For each bit of the gaps, highest first, how many gaps have it set.
 */
column_sums: number[],
/**
 * The column sums modulo k + 1.
 */
remainders: number[],
/**
 * The steps as one move, unless there are none.
 */
text: string | null, result: Ending | null,
/**
 * The steps that may be added.
 */
destinations: Array<Destination>,
/**
 * The steps of a best move from before any step, where the mover wins or draws.
 */
best: Array<Destination>, };

export type FormationRow = { cells: string,
/**
 * The empty cells between the two colours, if the row has both.
 */
gap: number | null,
/**
 * The player who can move in this row for ever.
 */
free_for: Player | null, };

export type GameInfo = {
/**
 * `nim`, or `octal:CODE` for a game that takes an argument.
 */
name: string,
/**
 * The rules in a sentence.
 */
summary: string,
/**
 * A position, as text that parses as a [`crate::Position`].
 */
example: string,
/**
 * The names of the constants that settings may replace.
 */
settings: Array<string>, };

export type GameKeys = { game?: string, rules?: string, misere?: boolean, set?: { [key in string]: Position }, };

export type Guessed = { rules: Array<Rule>, clues: WordedClues | null, notes: Array<string>, };

export type Language = "python" | "cpp";

export type Move = {
/**
 * The move's name, or a description where it has none.
 */
text: string,
/**
 * Every part after the move, dead ones too. Empty when the move ends the game.
 */
to: Array<Position>, ends: Ending | null,
/**
 * Which part is moved in, counting from 0.
 */
part: number,
/**
 * What the mover scores.
 */
points?: Int,
/**
 * Whether the mover moves again.
 */
again?: boolean, };

export type MoveResult = {
/**
 * For the mover, with best play afterwards.
 */
result: Ending,
/**
 * In a scoring game, the mover's points minus the other's from this move on.
 */
score?: Int,
/**
 * The move's name, or a description where it has none.
 */
text: string,
/**
 * Every part after the move, dead ones too. Empty when the move ends the game.
 */
to: Array<Position>, ends: Ending | null,
/**
 * Which part is moved in, counting from 0.
 */
part: number,
/**
 * What the mover scores.
 */
points?: Int,
/**
 * Whether the mover moves again.
 */
again?: boolean, };

export type Need = "winner" | "value" | "move" | "all";

export type Nimber = Int;

export type OutcomeClass = "L" | "R" | "N" | "P";

export type Part = {
/**
 * The part as fixed-width text.
 */
lines: Array<string>, grundy: Nimber | null,
/**
 * Whether it has moves that are not listed.
 */
more: boolean, };

export type Period = { proved: boolean,
/**
 * The first heap from which the period holds, counting from heap 0.
 */
preperiod: number | null,
/**
 * The least period.
 */
period: number | null,
/**
 * How many heaps, from heap 0 on, the proof rests on; without a proof, how many were searched.
 */
computed: number,
/**
 * Heap `n` has the value `periodic_part[n % period]`, unless it is one of the exceptions.
 * `None` for a period above [`Self::MOST_LISTED`].
 */
periodic_part: Array<Nimber> | null,
/**
 * The heaps that break the period, in order, with their values.
 * `None` if there are more than [`Self::MOST_LISTED`].
 */
exceptions: [number, Nimber][] | null, };

export type Place = {
/**
 * The file's name, or another name for the text.
 */
source: string, line: number, column: number,
/**
 * How many characters are at fault; at least 1.
 */
length: number, };

export type PlacedRow = { at: Point, winner: Winner, grundy: Nimber | null, score: Int | null, };

export type Play = { at: Position[] | string, player?: Player, played?: Array<Played>, side?: Side,
/**
 * How many moves of each part to rate.
 */
limit?: number,
/**
 * All by default. With less, the answer is whole where that is quick, and else has the winner, score and move.
 */
need?: Need,
/**
 * How many winning moves of each part to list beyond the limit.
 */
wins?: number,
/**
 * Whether to add the `scene`.
 */
figures?: boolean,
/**
 * Whether to set aside the moves from the first that is not legal, as after a change of the rules.
 */
as_far_as_legal?: boolean, };

export type Played = { part: number, text: string,
/**
 * How many earlier moves of the part have the same text.
 */
nth?: number, };

export type Player = 0 | 1;

export type Plot = { from?: Point | string, to: Point | string, player?: Player, columns?: Int, };

export type Point = Int | [Int, Int];

export type Position = null | boolean | Int | string | Position[] | { set: Position[] };

export type Problem = { kind: ProblemKind, message: string, place: Place | null, notes: Array<string>, hint: string | null,
/**
 * Further mistakes in the same text.
 */
others?: Array<Problem>, };

export type ProblemKind = "invalid" | "limit" | "forbidden" | "busy" | "fault";

export type Progress = {
/**
 * What is counted, in the plural: `positions`, `cuts`.
 */
label: string, done: number,
/**
 * `None` where the amount of work is not known beforehand.
 */
total: number | null,
/**
 * There while a search prunes.
 */
first_moves?: FirstMoves, };

export type Proof = { verdict: ProofVerdict,
/**
 * The largest number that a proved claim holds for.
 */
up_to: Int | null,
/**
 * Where a refuted claim is wrong.
 */
counterexample: Position | null,
/**
 * What was proved, what is wrong, or what stopped the proof, with any line at fault underlined.
 */
reason: string,
/**
 * That line.
 */
place: Place | null, };

export type ProofVerdict = "proved" | "refuted" | "unknown";

export type ProveClaim = {
/**
 * Python that defines `second_wins(position)`, `grundy(position)` or both.
 */
claim: string, from?: Point | string, to?: Point | string, player?: Player, };

export type Quantity = "grundy" | "score" | "winner";

export type Random = { height: number, width: number, seed?: Int, };

export type RatedMove = {
/**
 * For the mover, with best play afterwards.
 */
result: Ending,
/**
 * The Grundy values of the pieces that take the part's place.
 */
values: Array<Nimber> | null,
/**
 * The Grundy value of the whole position afterwards.
 */
grundy: Nimber | null,
/**
 * The mover's points minus the other's, from this move on.
 */
score: Int | null, ends: Ending | null, part: number, text: string,
/**
 * How many earlier moves of the part have the same text.
 */
nth?: number, };

export type Read = { input: string, player?: Player, };

export type Rule = { about: Subject, status: RuleStatus,
/**
 * How many solved positions it agrees with.
 */
checked: Int, text: string,
/**
 * How far it was checked, worded to follow "proved" or "fits".
 */
evidence: string,
/**
 * Source that defines a function of one position, named as [`About::name`] says. Exact up to 10^18.
 */
python: string, cpp: string,
/**
 * The largest number that the sentence speaks for, or `None` if it has no bound.
 */
up_to: Int | null, };

export type RuleStatus = "proved" | "fits";

export type Scene = {
/**
 * One for each part.
 */
figures: Array<Figure>,
/**
 * For each listed move, the pieces that it leaves of its part.
 */
after: Array<Array<Figure> | null>,
/**
 * The part of the last move as it was before, if it is still in one piece.
 */
before: Figure | null,
/**
 * Whether this position has come up before, with the same player to move.
 */
repeats: boolean,
/**
 * The game's own names for players 0 and 1.
 */
names: [string, string] | null, };

export type Side = "first" | "second" | "both";

export type Situation = { played: Array<Played>,
/**
 * The indices in `played` of the moves after which the mover moved again.
 */
extra_turns?: Array<number>, at: Array<Position>, player: Player, to_move: "first" | "second",
/**
 * `None` while the game goes on.
 */
result: Winner | null, ends: Ending | null, points: [Int, Int] | null,
/**
 * What the game calls players 0 and 1, where their moves differ.
 */
sides: [string, string] | null,
/**
 * For the player to move, with the points so far.
 */
outlook: Ending | null,
/**
 * What the engine would play.
 */
reply: Played | null, parts: Array<Part>, moves: Array<RatedMove>,
/**
 * How many of the given moves were not played, from the first that was not legal on.
 */
set_aside?: number, scene?: Scene, } & Partial<Answer>;

export type Soldiers = { at: Position[] | string, player?: Player, played?: Array<Played>, side?: Side, steps?: Array<Step>, };

export type Solve = { at: Position[] | string, player?: Player, explain?: boolean,
/**
 * All by default.
 */
need?: Need,
/**
 * Whether to give every legal move its result.
 */
all_moves?: boolean,
/**
 * Whether a start too large to search may be answered by a guessed rule.
 */
formula?: boolean, };

export type Solved = { explanation?: string, moves?: Array<MoveResult>, winner: Winner, grundy: Nimber | null,
/**
 * The mover's points minus the opponent's.
 */
score: Int | null,
/**
 * The moves of both players when the winner hurries and the loser stalls.
 */
plies: Int | null,
/**
 * There whenever the mover wins by moving, can hold a draw, or has a move in a scoring game.
 */
move: Move | null,
/**
 * Exact, unless a formula was asked for.
 */
basis: Basis, };

export type Step = { row: number, from: number, to: number, };

export type Subject = "second_wins" | "grundy" | "score";

export type Table = { from: Point, to: Point, rows: Array<PlacedRow>, };

export type Tabulate = { from?: Point | string, to: Point | string, player?: Player, };

export type Thermograph = {
/**
 * What the game is worth on average, in a sum of many copies.
 */
mean: Dyadic,
/**
 * The tax at which the walls meet. That of a number is -1 over its denominator.
 */
temperature: Dyadic,
/**
 * The corners of the left wall as a tax and a stop, from tax 0 to where the walls meet. Above that both are the mean.
 */
left: Array<[Dyadic, Dyadic]>, right: Array<[Dyadic, Dyadic]>, };

export type Valued = { thermograph: Thermograph, explanation?: string,
/**
 * The canonical form, as [`Value::calc`] reads it; `None` if that would take more than 16M.
 */
value: string | null, outcome: OutcomeClass, temperature: Dyadic, mean: Dyadic, left_stop: Dyadic, right_stop: Dyadic, };

export type Winner = "first" | "second" | "draw";

export type WordedClues = { headline: string,
/**
 * Each list that has any terms, under its name.
 */
lists: Array<[string, string]>,
/**
 * The headline, the lists and the terms for the OEIS, as lines.
 */
text: string,
/**
 * How many positions were solved.
 */
checked: Int,
/**
 * Which they were, in words.
 */
extent: string,
/**
 * The smallest positions that the player to move loses.
 */
losing: Array<Position>,
/**
 * How many of the solved positions are lost.
 */
losing_count: Int,
/**
 * For numbers, the steps from each of `losing` to the next; for pairs, the second number minus the first.
 */
differences: Array<Int>,
/**
 * The first Grundy values or scores, for a game on one number.
 */
values: Array<Int>,
/**
 * Terms to paste into the search box of the OEIS, or nothing.
 */
oeis: string, };

export interface Requests {
  solve: GameKeys & Solve;
  read: GameKeys & Read;
  random: BuiltinKeys & Random;
  fit: GameKeys & Fit;
  play: GameKeys & Play;
  soldiers: GameKeys & Soldiers;
  table: GameKeys & Tabulate;
  plot: GameKeys & Plot;
  period: GameKeys & FindPeriod;
  guess: GameKeys & FindRule;
  prove: GameKeys & ProveClaim;
  value: GameKeys & FindValue;
  export: GameKeys & ExportProgram;
  calc: Calc;
}

export interface Answers {
  solve: Solved;
  read: Cases;
  random: Case;
  fit: Fitting;
  play: Situation;
  soldiers: Battle;
  table: Table;
  plot: Bands;
  period: Period;
  guess: Guessed;
  prove: Proof;
  value: Valued;
  export: Export;
  calc: Valued;
}
