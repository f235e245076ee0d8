// Figures as cells, and which move a click on some of them means.
import type { Figure, RatedMove } from "../api/types";

/** A larger heap is shown as its number alone. */
const MOST_COUNTERS = 100;
const COUNTER = "●";

export type Cells = string[][];
/** `row,column`. */
export type Spot = string;

export function spotOf(row: number, column: number): Spot {
  return `${row},${column}`;
}

export function placeOf(spot: Spot): [row: number, column: number] {
  const [row = 0, column = 0] = spot.split(",").map(Number);
  return [row, column];
}

export function cellsOf(figure: Figure): Cells | undefined {
  if (figure.kind === "grid") return figure.rows;
  if (figure.kind === "text" || figure.sizes.some((size) => Number(size) > MOST_COUNTERS)) return undefined;
  return figure.sizes.map((size) => Array<string>(Number(size)).fill(COUNTER));
}

/** What a move does to a figure, cell by cell. A cell that it takes away is undefined. */
export type Changes = Map<Spot, string | undefined>;

/** The places in `whole` of the items that `rest` lacks, if it has the others in their order. */
function missingFrom<T>(whole: T[], rest: T[]): number[] | undefined {
  const isAt = (start: number): boolean => rest.every((item, index) => item === whole[start + index]);
  const count = whole.length - rest.length;
  if (count > 0 && !isAt(0) && isAt(count)) return [...whole.keys()].slice(0, count);
  const missing: number[] = [];
  whole.forEach((item, index) => item === rest[index - missing.length] || missing.push(index));
  return count > 0 && missing.length === count ? missing : undefined;
}

/** The heaps of `after` in the places of those that they came from, where the rules sort heaps or drop some. */
function inOldPlaces(before: Cells, after: Cells): Cells {
  const [old, next] = [before.map((row) => row.length), after.map((row) => row.length)];
  const gone = missingFrom(old, next);
  if (gone) return before.map((row, index) => (gone.includes(index) ? [] : row));
  const unplaced = [...after];
  const take = (size: number): string[] | undefined => {
    const index = unplaced.findIndex((row) => row.length === size);
    return index < 0 ? undefined : unplaced.splice(index, 1)[0];
  };
  const untouched = old.map(take);
  return [
    ...untouched
      .reverse()
      .map((row) => row ?? unplaced.pop() ?? [])
      .reverse(),
    ...unplaced,
  ];
}

/** The columns that a single row loses, as it closes up or falls into its two ends. */
function lostColumns([row = []]: Cells, [[left = []] = [], other]: Cells[]): number[] | undefined {
  if (!other) return missingFrom(row, left);
  const [right = []] = other;
  const between = [...row.keys()].slice(left.length, row.length - right.length);
  return row.filter((_, column) => !between.includes(column)).join() === [...left, ...right].join()
    ? between
    : undefined;
}

/** Undefined where the pieces cannot be laid over the figure. `isSorted` says that heaps are kept in order of size. */
export function changesOf(figure: Figure, pieces: Figure[], isSorted = false): Changes | undefined {
  const [before, after] = [cellsOf(figure), pieces.map((piece) => cellsOf(piece) ?? [])];
  if (!before || pieces.some((piece) => piece.kind !== figure.kind || !cellsOf(piece))) return undefined;
  const isStrip = after.length <= 2 && [before, ...after].every((cells) => cells.length === 1);
  const lost = isStrip ? lostColumns(before, after) : undefined;
  const changes: Changes = new Map(lost?.map((column) => [spotOf(0, column), undefined]));
  if (!lost && after.length <= 1) {
    const [whole = []] = after;
    const laid =
      figure.kind === "heaps" && (isSorted || whole.length < before.length) ? inOldPlaces(before, whole) : whole;
    for (let row = 0; row < Math.max(before.length, laid.length); row++) {
      const [old = [], next = []] = [before[row], laid[row]];
      for (let column = 0; column < Math.max(old.length, next.length); column++) {
        if (old[column] !== next[column]) changes.set(spotOf(row, column), next[column]);
      }
    }
  }
  return changes.size > 0 ? changes : undefined;
}

export interface Option {
  move: RatedMove;
  changes: Changes;
}

export function touching(options: Option[], spots: Spot[]): Option[] {
  return options.filter(({ changes }) => spots.every((spot) => changes.has(spot)));
}

/** The move that changes these cells, if it is the only one, or if each other changes all that it does and more. */
export function meantBy(options: Option[], spots: Spot[]): Option | undefined {
  const [least, ...others] = touching(options, spots).sort((one, other) => one.changes.size - other.changes.size);
  if (!least) return undefined;
  const isLarger = ({ changes }: Option): boolean => changes.size > least.changes.size;
  return touching(others, [...least.changes.keys()]).filter(isLarger).length === others.length ? least : undefined;
}
