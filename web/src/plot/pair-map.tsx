import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { PairRow, PairTable } from "../api/shapes";
import { absorbDoubleClick } from "../ui/double-click";
import { ARROWS, clamp } from "../ui/keys";
import { grouped } from "../ui/text";
import { label, type Surface, ticks, useCanvas } from "./canvas";

const MARGIN = { left: 36, bottom: 22, spare: 8 };
const OUTCOMES = { first: "the player to move wins", second: "the player to move loses", draw: "a draw" };

/** Where the cells lie: the first number runs across, and the second upward. */
interface Frame {
  across: number;
  up: number;
  left: number;
  bottom: number;
  cellWidth: number;
  cellHeight: number;
}

function frameOf({ from, to, rows }: PairTable, width: number, height: number): Frame {
  const up = Number(BigInt(to[1]) - BigInt(from[1])) + 1;
  const across = rows.length / up;
  const [roomAcross, roomUp] = [width - MARGIN.left - MARGIN.spare, height - MARGIN.bottom - MARGIN.spare];
  const side = Math.min(roomAcross / across, roomUp / up);
  // Cells are square, unless that would squeeze a long thin range out of sight.
  const [cellWidth, cellHeight] = [
    Math.max(side, Math.min(8, roomAcross / across)),
    Math.max(side, Math.min(8, roomUp / up)),
  ];
  const [left, bottom] = [
    MARGIN.left + (roomAcross - across * cellWidth) / 2,
    MARGIN.spare + (roomUp + up * cellHeight) / 2,
  ];
  return { across, up, left, bottom, cellWidth, cellHeight };
}

function valueOf(row: PairRow): number {
  return Math.abs(Number(row.grundy ?? row.score ?? 0));
}

function paintMap(surface: Surface, table: PairTable): void {
  const { pen, palette } = surface;
  const { across, up, left, bottom, cellWidth, cellHeight } = frameOf(table, surface.width, surface.height);
  const side = Math.min(cellWidth, cellHeight);
  const seam = side >= 6 ? 1 : 0;
  const largest = table.rows.reduce((most, row) => Math.max(most, valueOf(row)), 1);
  table.rows.forEach((row, index) => {
    const [x, y] = [left + Math.floor(index / up) * cellWidth, bottom - ((index % up) + 1) * cellHeight];
    const isLost = row.winner === "second";
    pen.globalAlpha = isLost ? 1 : 0.08 + (0.34 * valueOf(row)) / largest;
    pen.fillStyle = isLost ? palette.text : palette.accent;
    pen.fillRect(x, y, Math.max(cellWidth - seam, 1), Math.max(cellHeight - seam, 1));
    pen.globalAlpha = 1;
    const [middleX, middleY] = [x + (cellWidth - seam) / 2, y + (cellHeight - seam) / 2];
    if (row.winner === "draw") {
      [pen.strokeStyle, pen.lineWidth] = [palette.text, Math.min(2, side / 6)];
      pen.beginPath();
      pen.arc(middleX, middleY, side * 0.3, 0, 2 * Math.PI);
      pen.stroke();
    }
    if (side >= 20) {
      [pen.fillStyle, pen.textAlign] = [isLost ? palette.card : palette.text, "center"];
      pen.fillText(`${row.grundy ?? row.score ?? ""}`, middleX, middleY + 0.5, cellWidth - 3);
    }
  });
  for (const tick of ticks(0, across - 1, (across * cellWidth) / 40)) {
    label(surface, `${table.rows[tick * up]?.at[0]}`, left + (tick + 0.5) * cellWidth, bottom + 11, "center");
  }
  for (const tick of ticks(0, up - 1, (up * cellHeight) / 40)) {
    label(surface, `${table.rows[tick]?.at[1]}`, left - 7, bottom - (tick + 0.5) * cellHeight, "right");
  }
}

/** The losing positions among pairs, over a shading of the values. */
export function PairMap({ table, onPick }: { table: PairTable; onPick: (position: string) => void }): VNode {
  const [pointed, setPointed] = useState<{ index: number; frame: Frame }>();
  const canvas = useCanvas(useCallback((surface: Surface) => paintMap(surface, table), [table]));
  const measure = (): Frame => frameOf(table, canvas.current?.clientWidth ?? 0, canvas.current?.clientHeight ?? 0);
  const indexAt = ({ offsetX, offsetY }: MouseEvent, frame: Frame): number => {
    const [x, y] = [(offsetX - frame.left) / frame.cellWidth, (frame.bottom - offsetY) / frame.cellHeight];
    return x < 0 || y < 0 || x >= frame.across || y >= frame.up ? -1 : Math.floor(x) * frame.up + Math.floor(y);
  };
  const pick = (index: number): void => table.rows[index] && onPick(table.rows[index].at.join(", "));
  const onKeyDown = (event: KeyboardEvent): void => {
    const [arrow, frame, index] = [ARROWS[event.key], measure(), Math.max(0, pointed?.index ?? 0)];
    if (arrow || event.key === "Enter") event.preventDefault();
    if (event.key === "Enter") pick(index);
    if (!arrow) return;
    const x = clamp(Math.floor(index / frame.up) + arrow[1], 0, frame.across - 1);
    setPointed({ frame, index: x * frame.up + clamp((index % frame.up) - arrow[0], 0, frame.up - 1) });
  };
  const row = pointed && table.rows[pointed.index];
  const figure = row?.grundy != null ? `, value ${row.grundy}` : row?.score != null ? `, score ${row.score}` : "";
  const losing = table.rows.filter(({ winner }) => winner === "second").length;

  return (
    <figure class="plot map">
      <figcaption>
        <h2>Losing positions</h2>
        <output>
          {row
            ? `(${row.at.join(", ")}): ${OUTCOMES[row.winner]}${figure}`
            : `${grouped(losing)} of ${grouped(table.rows.length)}`}
        </output>
      </figcaption>
      <div class="frame">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label="Map of losing positions. The arrow keys go through them, and Enter plays."
          onPointerMove={(event) => setPointed({ frame: measure(), index: indexAt(event, measure()) })}
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
          onClick={(event) => {
            absorbDoubleClick();
            pick(indexAt(event, measure()));
          }}
          onKeyDown={onKeyDown}
        />
        {row && <Cursor {...pointed} />}
      </div>
      <p class="legend">
        <span>
          <i class="swatch lost" /> the player to move loses
        </span>
        <span>
          <i class="swatch" /> wins
        </span>
        {table.rows.some(({ winner }) => winner === "draw") && (
          <span>
            <i class="swatch drawn" /> draws
          </span>
        )}
        <span>The first number runs across. Click a cell to play from there.</span>
      </p>
    </figure>
  );
}

function Cursor({ index, frame }: { index: number; frame: Frame }): VNode {
  const left = frame.left + Math.floor(index / frame.up) * frame.cellWidth;
  const top = frame.bottom - ((index % frame.up) + 1) * frame.cellHeight;
  const [width, height] = [frame.cellWidth - 1, frame.cellHeight - 1];
  return (
    <div class="cursor" style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }} />
  );
}
