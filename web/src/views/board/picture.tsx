import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import type { RatedMove, Situation } from "../../api/types";
import { isHumans, isSameMove, type Match } from "../../play/use-match";
import { PATHS } from "../../ui/icons";
import { clamp } from "../../ui/keys";
import { RESULT_WORDS } from "../../ui/text";
import { widthOf } from "../grid-tools";
import { type Box, layOut, placeCut } from "./layout";

/** The picture's units to a cell. */
const CELL = 40;
/** Half the space between two pieces. */
const INSET = 3;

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

/** The board for the pointer. The list of moves beside it offers the same to the keyboard and to screen readers. */
export function BoardPicture({ rows, nonPrimes, match, now, pointed, onPoint }: PictureProps): VNode {
  const [height, width] = [rows.length, widthOf(rows)];
  const { marks, side } = match.state;
  const { pieces, made } = useMemo(() => layOut(height, width, now?.played ?? []), [height, width, now]);
  const digits = useMemo(() => <Digits rows={rows} nonPrimes={nonPrimes} />, [rows, nonPrimes]);
  const alive = new Set(now?.moves.map((move) => move.part));
  const lastCut = made.at(-1);
  const preview = pointed && now?.moves.includes(pointed) ? placeCut(pieces[pointed.part], pointed.text) : undefined;
  // Labels keep a readable size where the cells are small.
  const labelScale = Math.max(1, Math.max(height, width) / 12);
  const worthScale = clamp(Math.max(height, width) / 6.5, 0.9, 3.8);

  const cutOf = (move: RatedMove, index: number): VNode | undefined => {
    const line = placeCut(pieces[move.part], move.text)?.line;
    if (!line) return undefined;
    const [badgeX, badgeY] = line.width > 0 ? [line.x + 0.5, line.y] : [line.x, line.y + 0.5];
    const isHinted = isSameMove(move, match.hint);
    return (
      <g
        key={index}
        class={`cut ${marks ? move.result : ""} ${move === pointed ? "pointed" : ""} ${isHinted ? "hinted" : ""}`}
        onClick={() => match.play(move)}
        onPointerEnter={() => onPoint(move)}
        onPointerLeave={() => onPoint(undefined)}
      >
        <title>
          {marks ? `${move.text}: ${RESULT_WORDS[move.result]}, leaves ${move.values?.join(" and ")}` : move.text}
        </title>
        <path class="reach" d={pathOf(line, INSET)} />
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
      class="board"
      viewBox={`0 0 ${width * CELL} ${height * CELL}`}
      style={{ "--columns": width, "--rows": height, "--scale": Math.min(labelScale, 2) }}
      role="img"
      aria-label={`A board of ${height} by ${width} digits: ${rows.join(", ")}`}
    >
      {pieces.map((piece, index) => (
        <rect key={index} class={`piece ${now && !alive.has(index) ? "dead" : ""}`} rx={5} {...rectOf(piece, INSET)} />
      ))}
      {digits}
      {lastCut && !isHumans(side, made.length - 1) && (
        <path key={made.length} class="reply" d={pathOf(lastCut, INSET)} />
      )}
      {preview?.halves.map((half, index) => (
        <rect key={index} class="half" rx={4} {...rectOf(half, INSET + 1)} />
      ))}
      <g>{now?.moves.map(cutOf)}</g>
      {marks &&
        preview?.halves.map(({ x, y, width, height }, index) => (
          <g
            key={index}
            class="worth"
            transform={`translate(${(x + width / 2) * CELL} ${(y + height / 2) * CELL}) scale(${worthScale})`}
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
  return (
    <g class="digits">{rows.flatMap((cells, row) => [...cells].map((digit, column) => cell(digit, row, column)))}</g>
  );
}
