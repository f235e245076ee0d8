import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { Bands, GameKeys } from "../api/types";
import { absorbDoubleClick } from "../ui/double-click";
import { ProblemBox } from "../ui/feedback";
import { Icon } from "../ui/icons";
import { ARROWS, clamp } from "../ui/keys";
import { capitalised, grouped } from "../ui/text";
import { useCanvas } from "./canvas";
import { MARGIN, paintPlot, type Scene, type Stretch, valueAt } from "./paint";
import { tileOf, useDetail } from "./use-detail";

const FEWEST_SHOWN = 12;
/** A press that strays no further than this many pixels is a click. */
const CLICK_SLACK = 4;
const TITLES = { grundy: "Grundy values", score: "Scores", winner: "Outcomes" };

interface ValuePlotProps {
  /** What the plot was asked with, to ask for closer looks. */
  keys: GameKeys & { player?: 0 | 1 };
  plot: Bands;
  /** What a position is called. */
  noun: string;
  period?: Scene["period"];
  onPick: (position: string) => void;
}

const serials = new WeakMap<Bands, number>();
let plotsSeen = 0;

/** Values against positions, with zoom by wheel, pinch, buttons or keys. Each new plot starts zoomed out. */
export function ValuePlot(props: ValuePlotProps): VNode {
  if (!serials.has(props.plot)) serials.set(props.plot, plotsSeen++);
  return <Zoomable key={serials.get(props.plot)} {...props} />;
}

function Zoomable({ keys, plot, noun, period, onPick }: ValuePlotProps): VNode {
  const origin = BigInt(plot.from);
  const whole = useMemo(() => tileOf(plot, origin), [plot, origin]);
  // The caller's keys move on while this plot still waits to be replaced.
  const [ownKeys] = useState(() => JSON.stringify(keys));
  const [stretch, setStretch] = useState<Stretch>({ start: 0, end: whole.count });
  const [pointed, setPointed] = useState<number>();
  const { tile, problem } = useDetail(ownKeys, whole, stretch);
  const canvas = useCanvas((surface) => paintPlot(surface, { tile, origin, stretch, period, pointed }));
  const presses = useRef(new Map<number, number>());
  const strayed = useRef(0);

  /** Zooms in by `factor` about the share `anchor` of the width, then pans by the share `shift`. */
  const move = (factor: number, anchor = 0.5, shift = 0): void =>
    setStretch(({ start, end }) => {
      const length = clamp((end - start) / factor, Math.min(FEWEST_SHOWN, whole.count), whole.count);
      const next = clamp(start + anchor * (end - start - length) + shift * length, 0, whole.count - length);
      return { start: next, end: Math.min(next + length, whole.count) };
    });
  const shareOf = (x: number): number => {
    const { left = 0, width = 0 } = canvas.current?.getBoundingClientRect() ?? {};
    return (x - left - MARGIN.left) / (width - MARGIN.left - MARGIN.right);
  };
  const positionAt = (share: number): number =>
    Math.min(whole.count - 1, Math.floor(stretch.start + clamp(share, 0, 1) * (stretch.end - stretch.start)));
  const nameOf = (position: number): string => `${origin + BigInt(position)}`;

  const onPointerMove = ({ pointerId, clientX }: PointerEvent): void => {
    const before = presses.current.get(pointerId);
    if (before === undefined) return setPointed(positionAt(shareOf(clientX)));
    const other = [...presses.current].find(([id]) => id !== pointerId)?.[1];
    presses.current.set(pointerId, clientX);
    strayed.current += Math.abs(clientX - before);
    if (other === undefined) move(1, 0, shareOf(before) - shareOf(clientX));
    else move(Math.max(20, Math.abs(clientX - other)) / Math.max(20, Math.abs(before - other)), shareOf(other));
  };
  const onWheel = (event: WheelEvent): void => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (event.deltaY > 0 && stretch.end - stretch.start === whole.count) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    move(Math.exp(-clamp(pixels, -200, 200) / 250), clamp(shareOf(event.clientX), 0, 1), event.deltaX / 1000);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [down = 0, right = 0] = ARROWS[event.key] ?? [];
    const zoom = { "+": 1, "=": 1, "-": -1, "0": -Infinity }[event.key] ?? -down;
    const length = stretch.end - stretch.start;
    const at = pointed ?? positionAt(0.5);
    if (event.ctrlKey || event.metaKey || !(zoom || right || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") return onPick(nameOf(at));
    const next = clamp(at + right * Math.max(1, Math.floor(length / 100)), 0, whole.count - 1);
    const share = (next + 0.5 - stretch.start) / length;
    setPointed(next);
    move(2 ** zoom, clamp(share, 0, 1), share < 0 || share > 1 ? share - 0.5 : 0);
  };

  const range = `${capitalised(noun)}s ${grouped(nameOf(positionAt(0)))} to ${grouped(nameOf(positionAt(1)))}`;
  const value = pointed === undefined ? undefined : valueAt(tile, pointed);
  return (
    <figure class="plot" data-per-column={tile.plot.per_column}>
      <figcaption>
        <h2>{TITLES[plot.about]}</h2>
        <output>
          {pointed !== undefined && value ? `${capitalised(noun)} ${grouped(nameOf(pointed))}: ${value}` : range}
        </output>
        <div class="zoom">
          <button aria-label="Zoom in" onClick={() => move(2)}>
            <Icon name="plus" />
          </button>
          <button aria-label="Zoom out" onClick={() => move(0.5)}>
            <Icon name="minus" />
          </button>
          <button aria-label="Show everything" onClick={() => move(0)}>
            <Icon name="fit" />
          </button>
        </div>
      </figcaption>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label={`${TITLES[plot.about]}. Left and right go through the ${noun}s, up and down zoom, and Enter plays.`}
        onPointerDown={({ pointerId, clientX, currentTarget }) => {
          currentTarget.setPointerCapture(pointerId);
          presses.current.set(pointerId, clientX);
          strayed.current = presses.current.size > 1 ? Infinity : 0;
        }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={({ pointerId }) => presses.current.delete(pointerId)}
        onPointerLeave={() => setPointed(undefined)}
        onBlur={() => setPointed(undefined)}
        onClick={({ clientX }) => {
          absorbDoubleClick();
          if (strayed.current <= CLICK_SLACK) onPick(nameOf(positionAt(shareOf(clientX))));
        }}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      />
      {problem && <ProblemBox problem={problem} />}
      <p class="caption">
        The player to move loses at {grouped(plot.second_wins)} of {grouped(whole.count)} {noun}s
        {plot.about === "grundy" && ": those of value 0"}. Scroll to zoom, drag to pan, click to play from there.
      </p>
    </figure>
  );
}
