import { useState } from "preact/hooks";

/** Rows down and columns right. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

interface CellProps {
  "data-cell": string;
  tabIndex: number;
  onFocus: () => void;
}

export interface GridFocus {
  /** For the element around the cells. */
  onKeyDown: (event: KeyboardEvent) => void;
  cell: (row: number, column: number) => CellProps;
}

export function focusCell(row: number, column: number): void {
  document.querySelector<HTMLElement>(`[data-cell="${row},${column}"]`)?.focus();
}

/** Makes a grid one stop for Tab, with the arrow keys moving inside it. */
export function useGridFocus(height: number, width: number): GridFocus {
  const [last, setLast] = useState<[number, number]>([0, 0]);
  const [atRow, atColumn] = [Math.min(last[0], height - 1), Math.min(last[1], width - 1)];
  return {
    onKeyDown: (event) => {
      const arrow = ARROWS[event.key];
      const [row, column] = (event.target as HTMLElement).dataset.cell?.split(",").map(Number) ?? [];
      if (!arrow || row === undefined || column === undefined) return;
      event.preventDefault();
      focusCell(row + arrow[0], column + arrow[1]);
    },
    cell: (row, column) => ({
      "data-cell": `${row},${column}`,
      tabIndex: row === atRow && column === atColumn ? 0 : -1,
      onFocus: () => setLast([row, column]),
    }),
  };
}
