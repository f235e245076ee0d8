import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import type { RatedMove, Situation } from "../../api/types";
import { isHumans, isSameMove, type Match, sideAt } from "../../play/use-match";
import { PATHS } from "../../ui/icons";
import { clamp } from "../../ui/keys";
import { widthOf } from "../grid/rows";
import { type Box, distanceTo, layOut, placeCut } from "./layout";

/** The picture's units to a cell. */
const CELL = 40;
/** Half the space between two pieces. */
const INSET = 3;
/** In cells: how near a line the pointer must be, and the room for the numbers of rows and columns. */
const REACH = 0.4;
const MARGIN = 0.7;

interface PictureProps {
  rows: string[];
  nonPrimes: string;
  match: Match;
  /** The engine's view of these rows, once it has come. */
  now: Situation | undefined;
  pointed: RatedMove | undefined;
  onPoint: (move: RatedMove | undefined) => void;
}

function rectOf({ x, y, width, height }: Box, inset: number): Box {
  return {
    x: x * CELL + inset,
    y: y * CELL + inset,
    width: width * CELL - 2 * inset,
    height: height * CELL - 2 * inset,
  };
}

function pathOf({ x, y, width, height }: Box, trim: number): string {
  const length = (width + height) * CELL - 2 * trim;
  return width > 0 ? `M${x * CELL + trim} ${y * CELL}h${length}` : `M${x * CELL} ${y * CELL + trim}v${length}`;
}

/** Where the label of the half before (0) or after (1) a line goes, so that the two never meet. */
function besideLine({ x, y, width, height }: Box, half: number, scale: number): string {
  const away = (half === 0 ? -scale : scale) * (width > 0 ? 11 : 21);
  return `${(x + width / 2) * CELL + (width > 0 ? 0 : away)} ${(y + height / 2) * CELL + (width > 0 ? away : 0)}`;
}

/** The board for the pointer. The list of moves beside it offers the same to the keyboard and to screen readers. */
export function BoardPicture({ rows, nonPrimes, match, now, pointed, onPoint }: PictureProps): VNode {
  const [height, width] = [rows.length, widthOf(rows)];
  const { marks } = match.state;
  const { pieces, made } = useMemo(() => layOut(height, width, now?.played ?? []), [height, width, now]);
  const digits = useMemo(() => <Digits rows={rows} nonPrimes={nonPrimes} />, [rows, nonPrimes]);
  const alive = new Set(now?.moves.map((move) => move.part));
  const lastCut = made.at(-1);
  const preview = pointed && now?.moves.includes(pointed) ? placeCut(pieces[pointed.part], pointed.text) : undefined;
  // Labels keep a readable size where the cells are small.
  const labelScale = Math.max(1, Math.max(height, width) / 12);
  const worthScale = clamp(Math.max(height, width) / 6.5, 0.9, 3.8);

  // Lines cross, so the click goes to the nearest and not to the one that lies on top.
  const nearest = ({ currentTarget, clientX, clientY }: MouseEvent): RatedMove | undefined => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      (currentTarget as SVGSVGElement).getScreenCTM()?.inverse(),
    );
    let best: { move?: RatedMove; distance: number } = { distance: REACH };
    for (const move of now?.moves ?? []) {
      const line = placeCut(pieces[move.part], move.text)?.line;
      const distance = line ? distanceTo(line, x / CELL, y / CELL) : Infinity;
      if (distance < best.distance) best = { move, distance };
    }
    return best.move;
  };

  const cutOf = (move: RatedMove, index: number): VNode | undefined => {
    const line = placeCut(pieces[move.part], move.text)?.line;
    if (!line) return undefined;
    const [badgeX, badgeY] = line.width > 0 ? [line.x + 0.5, line.y] : [line.x, line.y + 0.5];
    const isHinted = isSameMove(move, match.hint);
    return (
      <g
        key={index}
        class={`cut ${marks ? move.result : ""} ${move === pointed ? "pointed" : ""} ${isHinted ? "hinted" : ""}`}
      >
        {isHinted && <path class="glow" d={pathOf(line, INSET)} />}
        <path class="line" d={pathOf(line, INSET + 2)} />
        {marks && (
          <g
            class="badge"
            transform={`translate(${badgeX * CELL} ${badgeY * CELL}) scale(${Math.min(labelScale, 1.6)})`}
          >
            <circle r={5.5} />
            <path d={PATHS[move.result]} transform="scale(.36) translate(-12 -12)" />
          </g>
        )}
      </g>
    );
  };

  return (
    <svg
      class={`board ${preview ? "aimed" : ""}`}
      viewBox={[-MARGIN, -MARGIN, width + MARGIN, height + MARGIN].map((cells) => cells * CELL).join(" ")}
      onPointerMove={(event) => event.pointerType !== "touch" && onPoint(nearest(event))}
      onPointerLeave={() => onPoint(undefined)}
      onClick={(event) => {
        const move = nearest(event);
        if (move) match.play(move);
      }}
      style={{ "--columns": width + MARGIN, "--rows": height + MARGIN, "--scale": Math.min(labelScale, 2) }}
      role="img"
      aria-label={`A board of ${height} by ${width} digits: ${rows.join(", ")}`}
    >
      {pieces.map((piece, index) => (
        <rect key={index} class={`piece ${now && !alive.has(index) ? "dead" : ""}`} rx={5} {...rectOf(piece, INSET)} />
      ))}
      {digits}
      {lastCut && !isHumans(sideAt(match.state, made.length - 1), (made.length - 1) % 2) && (
        <path key={made.length} class="reply" d={pathOf(lastCut, INSET)} />
      )}
      {preview?.halves.map((half, index) => (
        <rect key={index} class="half" rx={4} {...rectOf(half, INSET + 1)} />
      ))}
      <g>{now?.moves.map(cutOf)}</g>
      {pieces.length > 1 &&
        pieces.map(
          ({ x, y }, index) =>
            alive.has(index) && (
              <g
                key={index}
                class="number"
                transform={`translate(${x * CELL + INSET + 2} ${y * CELL + INSET + 2}) scale(${Math.min(labelScale, 2.4)})`}
              >
                <circle r={5.5} />
                <text>{index + 1}</text>
              </g>
            ),
        )}
      {marks &&
        preview?.halves.map((_, index) => (
          <g
            key={index}
            class="worth"
            transform={`translate(${besideLine(preview.line, index, worthScale)}) scale(${worthScale})`}
          >
            <rect x={-17} y={-7} width={34} height={14} rx={7} />
            <text>value {pointed?.values?.[index]}</text>
          </g>
        ))}
    </svg>
  );
}

function Digits({ rows, nonPrimes }: Pick<PictureProps, "rows" | "nonPrimes">): VNode {
  const cell = (digit: string, row: number, column: number): VNode => {
    const [x, y] = [(column + 0.5) * CELL, (row + 0.5) * CELL];
    return (
      <g key={`${row} ${column}`} class={nonPrimes.includes(digit) ? "non-prime" : ""}>
        {nonPrimes.includes(digit) && <rect x={x - 12} y={y - 12} width={24} height={24} rx={6} />}
        <text x={x} y={y}>
          {digit}
        </text>
      </g>
    );
  };
  const edge = (-MARGIN / 2) * CELL;
  const numbers = (count: number, isAcross: boolean): VNode[] =>
    Array.from({ length: count }, (_, index) => (
      <text key={index} x={isAcross ? (index + 0.5) * CELL : edge} y={isAcross ? edge : (index + 0.5) * CELL}>
        {index + 1}
      </text>
    ));
  return (
    <>
      <g class="digits">{rows.flatMap((cells, row) => [...cells].map((digit, column) => cell(digit, row, column)))}</g>
      <g class="coordinates">{numbers(widthOf(rows), true)}</g>
      <g class="coordinates">{numbers(rows.length, false)}</g>
    </>
  );
}
