// Narrower views of the protocol's answers, for a page that knows which game it asked about.
import type { Case, Int, PlacedRow, Table } from "./types";

/** A case of a game whose position is one grid. */
export type GridCase = Case & { at: [string[]]; set: { K?: Int } };

export type PairRow = PlacedRow & { at: [Int, Int] };
export type PairTable = Omit<Table, "rows"> & { from: [Int, Int]; to: [Int, Int]; rows: PairRow[] };

export function isGridCase(found: Case): found is GridCase {
  const [rows, ...others] = found.at;
  return others.length === 0 && Array.isArray(rows) && rows.every((row) => typeof row === "string");
}

export function isPairTable(table: Table | PairTable): table is PairTable {
  return Array.isArray(table.from);
}
