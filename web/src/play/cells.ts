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

export function cellsOf(figure: Figure): Cells | undefined {
  if (figure.kind === "grid") return figure.rows;
  if (figure.kind === "text" || figure.sizes.some((size) => Number(size) > MOST_COUNTERS)) return undefined;
  return figure.sizes.map((size) => Array<string>(Number(size)).fill(COUNTER));
}

/** What a move does to a figure, cell by cell. A cell that it takes away is undefined. */
export type Changes = Map<Spot, string | undefined>;

/** Undefined where the pieces cannot be laid over the figure. */
export function changesOf(figure: Figure, pieces: Figure[]): Changes | undefined {
  const [before, after] = [cellsOf(figure), pieces.map(cellsOf)];
  if (!before || after.includes(undefined) || pieces.some(({ kind }) => kind !== figure.kind)) return undefined;
  const changes: Changes = new Map();
  const [one = [], other] = after;
  if (other) {
    // The two heaps that are left of one are its ends.
    const isOneHeap = figure.kind === "heaps" && after.length === 2 && [before, one, other].every(isOneRow);
    const [left = 0, right = 0, size = 0] = [one, other, before].map(([row]) => row?.length);
    for (let column = left; isOneHeap && column < size - right; column++) changes.set(spotOf(0, column), undefined);
  } else {
    for (let row = 0; row < Math.max(before.length, one.length); row++) {
      const [old = [], next = []] = [before[row], one[row]];
      for (let column = 0; column < Math.max(old.length, next.length); column++) {
        if (old[column] !== next[column]) changes.set(spotOf(row, column), next[column]);
      }
    }
  }
  return changes.size > 0 ? changes : undefined;
}

function isOneRow(cells: Cells): boolean {
  return cells.length === 1;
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
