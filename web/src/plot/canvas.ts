import type { RefObject } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { ThemeContext } from "../theme";

const COLOUR_NAMES = ["text", "muted", "line", "card", "sunken", "accent", "highlight"] as const;

export type Palette = Record<(typeof COLOUR_NAMES)[number], string>;

export interface Surface {
  pen: CanvasRenderingContext2D;
  /** In CSS pixels. */
  width: number;
  height: number;
  palette: Palette;
}

/** A canvas that is sharp at any size and in the theme's colours. It is painted again when `paint` changes. */
export function useCanvas(paint: (surface: Surface) => void): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const theme = useContext(ThemeContext);
  const palette = useMemo(() => {
    const style = getComputedStyle(document.querySelector(`[data-theme=${theme}]`) ?? document.body);
    return Object.fromEntries(COLOUR_NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Palette;
  }, [theme]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || width === 0) return;
    [pen.canvas.width, pen.canvas.height] = [
      Math.round(width * devicePixelRatio),
      Math.round(height * devicePixelRatio),
    ];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `11px ${getComputedStyle(pen.canvas).fontFamily}`;
    pen.textBaseline = "middle";
    paint({ pen, width, height, palette });
  }, [paint, width, height, palette]);
  return canvas;
}

/** At most about `count` round whole numbers from `low` to `high`. */
export function ticks(low: number, high: number, count: number): number[] {
  const rough = Math.max(1, (high - low) / Math.max(1, count));
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.max(0, Math.floor(high / step) - first + 1) },
    (_, index) => (first + index) * step + 0,
  );
}

export function label({ pen, palette }: Surface, text: string, x: number, y: number, align: CanvasTextAlign): void {
  [pen.fillStyle, pen.textAlign] = [palette.muted, align];
  pen.fillText(text, x, y);
}
