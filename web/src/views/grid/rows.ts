export function widthOf(rows: string[]): number {
  return rows[0]?.length ?? 0;
}

export function withCell(rows: string[], row: number, column: number, cell: string): string[] {
  return rows.map((cells, index) => (index === row ? cells.slice(0, column) + cell + cells.slice(column + 1) : cells));
}

/** `rows` laid over the top left of `under`. */
export function overlaid(rows: string[], under: string[]): string[] {
  return Array.from({ length: Math.max(rows.length, under.length) }, (_, row) => {
    const top = rows[row] ?? "";
    return top + (under[row] ?? "").slice(top.length);
  });
}

export function resized(rows: string[], height: number, width: number, filler: string): string[] {
  return Array.from({ length: height }, (_, row) => (rows[row] ?? "").slice(0, width).padEnd(width, filler));
}
