import type { VNode } from "preact";

import { focusCell, useGridFocus } from "../../ui/keys";
import { widthOf, withCell } from "../grid/rows";

interface EditorProps {
  rows: string[];
  nonPrimes: string;
  onRows: (rows: string[]) => void;
}

/** Typing a digit replaces a cell and goes on to the next. */
export function BoardEditor({ rows, nonPrimes, onRows }: EditorProps): VNode {
  const [height, width] = [rows.length, widthOf(rows)];
  const focus = useGridFocus(height, width);
  const type = (input: HTMLInputElement, row: number, column: number, old: string): void => {
    const typed = input.value.length > 1 ? input.value.replace(old, "") : input.value;
    const isDigit = /^[1-9]$/.test(typed);
    input.value = isDigit ? typed : old;
    input.select();
    if (!isDigit) return;
    onRows(withCell(rows, row, column, typed));
    focusCell(row + Math.floor((column + 1) / width), (column + 1) % width);
  };
  return (
    <div class="board board-editor" style={{ "--columns": width, "--rows": height }} onKeyDown={focus.onKeyDown}>
      {rows.flatMap((cells, row) =>
        [...cells].map((digit, column) => (
          <input
            key={`${row} ${column}`}
            type="text"
            class={nonPrimes.includes(digit) ? "non-prime" : ""}
            aria-label={`Row ${row + 1}, column ${column + 1}`}
            inputMode="numeric"
            autocomplete="off"
            value={digit}
            onInput={(event) => type(event.currentTarget, row, column, digit)}
            {...focus.cell(row, column)}
          />
        )),
      )}
    </div>
  );
}
