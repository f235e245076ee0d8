// How the rows and columns of a grid are labelled, so that they agree with the names of the moves.
import { type Changes, placeOf, type Spot } from "./cells";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export interface Axes {
  hasLetters: boolean;
  /** The height of the grid, if its rows count from the bottom. */
  upFrom?: number;
}

export function columnLabel(column: number, { hasLetters }: Axes): string {
  return (hasLetters && LETTERS[column]) || `${column + 1}`;
}

export function rowLabel(row: number, { upFrom }: Axes): number {
  return upFrom === undefined ? row + 1 : upFrom - row;
}

/** A grid without letters is taken to be a strip. */
export function nameOfSpot(spot: Spot, axes: Axes): string {
  const [row, column] = placeOf(spot);
  return columnLabel(column, axes) + (axes.hasLetters ? rowLabel(row, axes) : "");
}

/** Undefined where no move's name, such as `c3`, tells. */
export function axesFrom(moves: { text: string; changes: Changes }[], height: number): Axes | undefined {
  const agreeing = (axes: Axes): number =>
    moves.filter(({ text, changes }) => {
      const changed = [...changes.keys()].map((spot) => nameOfSpot(spot, axes));
      return text.match(/(?<![a-z]{2})[a-z]\d+/g)?.every((name) => changed.includes(name));
    }).length;
  const [down, up] = [{ hasLetters: true }, { hasLetters: true, upFrom: height }];
  const lead = agreeing(down) - agreeing(up);
  return lead === 0 ? undefined : lead > 0 ? down : up;
}
