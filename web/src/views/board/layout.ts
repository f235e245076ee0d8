// Where the pieces and cuts lie on the original board. The engine names them; this only places them.
import type { Played } from "../../api/types";

/** In cells. A cut is a box with no height or no width. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cut {
  line: Box;
  halves: [Box, Box];
}

/** The cut that a move's text names, in its piece. */
export function placeCut(piece: Box | undefined, text: string): Cut | undefined {
  const [, across, count] = /(row|column) (\d+)$/.exec(text) ?? [];
  if (!piece || !across) return undefined;
  const [start, length] = across === "row" ? (["y", "height"] as const) : (["x", "width"] as const);
  const before = Number(count);
  const after = { ...piece, [start]: piece[start] + before, [length]: piece[length] - before };
  return { line: { ...after, [length]: 0 }, halves: [{ ...piece, [length]: before }, after] };
}

/** The pieces in the engine's order, and the line of each cut made. */
export function layOut(height: number, width: number, played: Played[]): { pieces: Box[]; made: Box[] } {
  const pieces: Box[] = [{ x: 0, y: 0, width, height }];
  const made: Box[] = [];
  for (const { part, text } of played) {
    const cut = placeCut(pieces[part], text);
    if (!cut) continue;
    pieces.splice(part, 1, ...cut.halves);
    made.push(cut.line);
  }
  return { pieces, made };
}

/** How far a point is from a cut's line. */
export function distanceTo({ x, y, width, height }: Box, pointX: number, pointY: number): number {
  return Math.hypot(Math.max(x - pointX, 0, pointX - x - width), Math.max(y - pointY, 0, pointY - y - height));
}
