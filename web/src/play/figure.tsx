import type { VNode } from "preact";

import type { Figure } from "../api/types";
import { counted } from "../ui/text";
import { type Axes, columnLabel, rowLabel } from "./axes";
import { type Cells, cellsOf, type Changes, type Spot, spotOf } from "./cells";

const BLANKS = [".", " ", "_", "·"];
const TONES = 4;

interface FigureProps {
  figure: Figure;
  axes: Axes;
  /** A move to show as if it were made. */
  preview?: Changes;
  /** More classes for a cell. */
  stateOf?: (spot: Spot) => string;
  onPoint?: (spot: Spot | undefined) => void;
  onPress?: (spot: Spot, event: MouseEvent) => void;
}

/** The same text always gets the same colour. */
function lookOf(content: string): string {
  if (BLANKS.includes(content)) return "blank";
  if (content === "#") return "solid";
  return /^[\d+-]/.test(content) ? "" : `tone-${(content.codePointAt(0) ?? 0) % TONES}`;
}

function wordsFor(figure: Figure): string {
  if (figure.kind === "heaps") return `Heaps of ${figure.sizes.join(", ") || "nothing"}`;
  return figure.kind === "grid" ? `Rows: ${figure.rows.map((row) => row.join(" ")).join("; ")}` : "";
}

/** For the pointer. The list of moves offers the same to the keyboard and to screen readers. */
export function FigureView({ figure, axes, preview, stateOf, onPoint, onPress }: FigureProps): VNode {
  if (figure.kind === "text") return <pre class="position">{figure.lines.join("\n")}</pre>;
  const cells: Cells = cellsOf(figure) ?? [];
  const cell = (content: string | undefined, row: number, column: number): VNode => {
    const spot = spotOf(row, column);
    if (content === undefined) return <span key={spot} />;
    const next = preview?.get(spot);
    const change = preview?.has(spot) ? (next === undefined ? "leaving" : "coming") : "";
    const shown = next ?? content;
    return (
      <span
        key={spot}
        data-spot={spot}
        class={`square ${lookOf(shown)} ${change} ${stateOf?.(spot) ?? ""}`}
        onPointerEnter={(event) => event.pointerType !== "touch" && onPoint?.(spot)}
        onClick={(event) => onPress?.(spot, event)}
      >
        {figure.kind === "grid" && !BLANKS.includes(shown) && shown}
      </span>
    );
  };

  if (figure.kind === "heaps") {
    return (
      <div class="figure heaps" role="img" aria-label={wordsFor(figure)} onPointerLeave={() => onPoint?.(undefined)}>
        {figure.sizes.length === 0 && <small>empty</small>}
        {figure.sizes.map((size, row) => (
          <div key={row} class="heap">
            <small>
              {figure.sizes.length > 1 ? `${row + 1}: ${size}` : counted(size, "counter").replaceAll(",", "")}
            </small>
            <span>{cells[row]?.map((content, column) => cell(content, row, column))}</span>
          </div>
        ))}
      </div>
    );
  }
  const columns = Array.from({ length: Math.max(0, ...cells.map((row) => row.length)) }, (_, column) => column);
  const widest = cells.flat().reduce((most, content) => Math.max(most, content.length), 1);
  return (
    <div class="figure">
      {columns.length > 0 && (
        <div
          class="squares"
          style={{ "--columns": columns.length, "--rows": cells.length, "--widest": widest }}
          role="img"
          aria-label={wordsFor(figure)}
          onPointerLeave={() => onPoint?.(undefined)}
        >
          <small />
          {columns.map((column) => (
            <small key={column}>{columnLabel(column, axes)}</small>
          ))}
          {cells.flatMap((contents, row) => [
            <small key={`row ${row}`}>{cells.length > 1 && rowLabel(row, axes)}</small>,
            ...columns.map((column) => cell(contents[column], row, column)),
          ])}
        </div>
      )}
      {figure.caption.map((line, index) => (
        <p key={index} class="muted">
          {line}
        </p>
      ))}
      {columns.length === 0 && figure.caption.length === 0 && <small>empty</small>}
    </div>
  );
}
