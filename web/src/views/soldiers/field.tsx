import type { VNode } from "preact";

import type { Destination, Formation, Step } from "../../api/types";
import { Icon, Mark } from "../../ui/icons";
import { useGridFocus } from "../../ui/keys";
import { RESULT_WORDS } from "../../ui/text";
import { widthOf } from "../grid/rows";

const COLOURS: Record<string, "green" | "red" | undefined> = { G: "green", R: "red" };

export interface Cell {
  row: number;
  column: number;
}

interface FieldProps {
  rows: string[];
  k: number;
  /** The engine's notes on the rows, once they have come. */
  formation: Formation | undefined;
  /** Where each soldier may go; none while editing. */
  destinations: Destination[];
  selected: Cell | undefined;
  /** The cell that an error is about. */
  fault: Cell | undefined;
  /** The steps of the move being made, and those of a hint. */
  steps: Step[];
  hinted: Step[];
  marks: boolean;
  onPress: (cell: Cell) => void;
  onKey: (cell: Cell, event: KeyboardEvent) => void;
}

/** The grid, with each row's gap in binary beside it and the column sums below. */
export function Field(props: FieldProps): VNode {
  const { rows, k, formation, destinations, selected, fault, steps, hinted, marks } = props;
  const focus = useGridFocus(rows.length, widthOf(rows));
  // As many as the widest gap could need, so that the grid stays where it is.
  const bits = Math.max(1, widthOf(rows) - 2).toString(2).length;
  const padded = (sums: number[] | undefined): number[] =>
    sums ? [...Array<number>(bits).fill(0), ...sums].slice(-bits) : [];
  const movable = new Set(destinations.map(({ row, from }) => `${row} ${from}`));
  const reachable = destinations.filter(({ row, from }) => row === selected?.row && from === selected.column);

  const cellOf = (content: string, row: number, column: number): VNode => {
    const colour = COLOURS[content];
    const destination = row === selected?.row ? reachable.find(({ to }) => to === column) : undefined;
    const isLeft = !colour && steps.some((step) => step.row === row && step.from === column);
    const isHinted = hinted.some((step) => step.row === row && step.to === column) && !colour;
    // A hinted step is part of a good move, whatever stopping after it would give.
    const outcome =
      destination && (marks && !isHinted ? `move here, ${RESULT_WORDS[destination.result]}` : "move here");
    const words = [`Row ${row + 1}, column ${column + 1}`, colour && `${colour} soldier`, outcome, isHinted && "hint"];
    return (
      <button
        key={column}
        class={`cell ${movable.has(`${row} ${column}`) || destination ? "open" : ""} ${isHinted ? "hinted" : ""} ${row === fault?.row && column === fault.column ? "faulty" : ""}`}
        aria-label={words.filter(Boolean).join(", ")}
        aria-pressed={movable.has(`${row} ${column}`) ? row === selected?.row && column === selected.column : undefined}
        onClick={() => props.onPress({ row, column })}
        onKeyDown={(event) => props.onKey({ row, column }, event)}
        data-takes-focus={focus.cell(row, column).tabIndex === 0 || undefined}
        {...focus.cell(row, column)}
      >
        {colour && <span class={`soldier ${colour}`}>{content}</span>}
        {isHinted && <Icon name="hint" />}
        {!isHinted && destination && (marks ? <Mark result={destination.result} /> : <span class="spot" />)}
        {!isHinted && !destination && isLeft && <span class="trace" />}
      </button>
    );
  };

  const notesOf = (row: number): VNode => {
    const { gap = null, free_for: freeFor = null } = formation?.rows[row] ?? {};
    if (gap === null) {
      const colour = freeFor === 0 ? "green" : "red";
      return (
        <td colSpan={bits + 1}>
          {freeFor !== null && (
            <span class={`tag ${colour}`}>
              free<span class="wordy"> for {colour}</span>
            </span>
          )}
        </td>
      );
    }
    return (
      <>
        <td class="gap">{gap}</td>
        {[...gap.toString(2).padStart(bits, "0")].map((bit, index) => (
          <td key={index} class={`bit ${bit === "1" ? "set" : ""}`}>
            {bit}
          </td>
        ))}
      </>
    );
  };

  return (
    <table class="battle" style={{ "--columns": widthOf(rows), "--bits": bits }} onKeyDown={focus.onKeyDown}>
      <thead>
        <tr>
          <td />
          <td aria-hidden="true">
            <div class="rank">
              {Array.from({ length: widthOf(rows) }, (_, column) => (
                <span key={column}>{column + 1}</span>
              ))}
            </div>
          </td>
          <th class="gap">gap</th>
          {Array.from({ length: bits }, (_, index) => (
            <th key={index}>{2 ** (bits - 1 - index)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            <th scope="row">{row + 1}</th>
            <td>
              <div class="rank">{[...cells].map((content, column) => cellOf(content, row, column))}</div>
            </td>
            {notesOf(row)}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr class="sums">
          <th scope="row" colSpan={3}>
            column sums
          </th>
          {padded(formation?.column_sums).map((sum, index) => (
            <td key={index}>{sum}</td>
          ))}
        </tr>
        <tr class="remainders">
          <th scope="row" colSpan={3}>
            modulo k + 1 = {k + 1}
          </th>
          {padded(formation?.remainders).map((remainder, index) => (
            <td key={index} class={`bit ${remainder > 0 ? "set" : ""}`}>
              {remainder}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
