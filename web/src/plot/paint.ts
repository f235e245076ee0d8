// Paints values against positions. Position n takes the stretch from n to n + 1 of the axis.
import type { Bands } from "../api/types";
import { clamp } from "../ui/keys";
import { grouped } from "../ui/text";
import { label, type Surface, ticks } from "./canvas";

export const MARGIN = { left: 44, right: 10, top: 12, bottom: 24 };
const OUTCOMES = ["loss", "draw", "win"];

/** The stretch on show, counted from the plot's first position so that doubles hold it exactly. */
export interface Stretch {
  start: number;
  end: number;
}

/** A plot, and how far its first position lies from that of the whole range. */
export interface Tile {
  plot: Bands;
  offset: number;
  count: number;
}

export interface Scene {
  tile: Tile;
  origin: bigint;
  stretch: Stretch;
  /** Where the proved period starts, and its length. */
  period: { start: number; length: number } | undefined;
  pointed: number | undefined;
}

/** The value at a position as words, where the tile shows single positions. */
export function valueAt({ plot, offset }: Tile, position: number): string | undefined {
  const band = plot.per_column === 1 ? plot.columns[position - offset]?.[0]?.[0] : undefined;
  if (band === undefined) return undefined;
  const value = BigInt(plot.least) + BigInt(band) * BigInt(plot.per_band);
  if (plot.about === "winner") return `a ${OUTCOMES[Number(value) + 1]} for the player to move`;
  const range = plot.per_band === 1 ? `${value}` : `${value} to ${value + BigInt(plot.per_band) - 1n}`;
  return `${plot.about === "score" ? "score" : "value"} ${range}`;
}

export function paintPlot(surface: Surface, scene: Scene): void {
  const { pen, width, height, palette } = surface;
  const { tile, stretch, origin } = scene;
  const { plot } = tile;
  const [inner, tall] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const spacing = inner / (stretch.end - stretch.start);
  const xOf = (position: number): number => MARGIN.left + (position - stretch.start) * spacing;
  const [low, high] = plot.about === "winner" ? [-1, 1] : [Number(plot.least), Number(plot.largest)];
  const yOf = (value: number): number => MARGIN.top + tall - ((value - low + 0.5) / (high - low + 1)) * tall;

  for (const value of ticks(low, high, tall / 30)) {
    pen.fillStyle = palette.line;
    pen.fillRect(MARGIN.left, Math.round(yOf(value)), inner, 1);
    const short = value.toLocaleString("en", {
      notation: Math.abs(value) < 1e5 ? "standard" : "compact",
      maximumSignificantDigits: 5,
    });
    label(surface, plot.about === "winner" ? (OUTCOMES[value + 1] ?? "") : short, MARGIN.left - 8, yOf(value), "right");
  }
  // Ticks are round in the positions themselves, which only their last digits decide.
  const shift = Number(origin % 10n ** 12n);
  const room = 36 + 7 * `${origin + BigInt(Math.ceil(stretch.end))}`.length;
  for (const tick of ticks(shift + stretch.start - 0.5, shift + stretch.end - 0.5, inner / room)) {
    const [text, x] = [grouped(`${origin + BigInt(tick - shift)}`), xOf(tick - shift + 0.5)];
    pen.fillStyle = palette.muted;
    pen.fillRect(Math.round(x), MARGIN.top + tall, 1, 4);
    label(surface, text, Math.min(x, width - pen.measureText(text).width / 2), height - 9, "center");
  }

  pen.beginPath();
  pen.rect(MARGIN.left, 0, inner, MARGIN.top + tall);
  pen.clip();
  if (scene.period) paintPeriod(surface, scene.period, stretch, xOf);
  if (scene.pointed !== undefined) {
    pen.fillStyle = palette.muted;
    pen.fillRect(xOf(scene.pointed + 0.5) - 0.5, 0, 1, height);
  }
  const yOfBand = (band: number): number => yOf(Number(plot.least) + band * Number(plot.per_band));
  if (plot.per_column > 1) {
    const [left, right] = [xOf(tile.offset), xOf(tile.offset + plot.columns.length * plot.per_column)];
    pen.imageSmoothingEnabled = right - left < plot.columns.length;
    pen.drawImage(imageOf(plot, surface, yOfBand), left, 0, right - left, height);
    return;
  }
  const radius = clamp(1.1 + spacing * 0.4, 1.3, 5);
  const last = Math.min(plot.columns.length, Math.ceil(stretch.end) - tile.offset);
  for (let index = Math.max(0, Math.floor(stretch.start) - tile.offset); index < last; index++) {
    const band = plot.columns[index]?.[0]?.[0] ?? 0;
    pen.fillStyle = isLosing(plot, band) ? palette.highlight : palette.accent;
    pen.beginPath();
    pen.arc(xOf(tile.offset + index + 0.5), yOfBand(band), radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** Losing positions have a height of their own, so their colour only stresses it. */
function isLosing(plot: Bands, band: number): boolean {
  const losing = { grundy: 0, winner: -1, score: undefined }[plot.about];
  return plot.per_band === 1 && Number(plot.least) + band === losing;
}

function paintPeriod(
  surface: Surface,
  period: NonNullable<Scene["period"]>,
  stretch: Stretch,
  xOf: (position: number) => number,
): void {
  const { pen, height, palette } = surface;
  pen.globalAlpha = 0.1;
  pen.fillStyle = palette.muted;
  pen.fillRect(0, 0, clamp(xOf(period.start), 0, surface.width), height);
  pen.globalAlpha = 0.6;
  const areApart = xOf(period.length) - xOf(0) >= 14;
  const passed = areApart ? Math.max(0, Math.floor((stretch.start - period.start) / period.length)) : 0;
  pen.beginPath();
  for (let at = period.start + passed * period.length; at <= stretch.end; at += areApart ? period.length : Infinity) {
    pen.moveTo(Math.round(xOf(at)) + 0.5, 0);
    pen.lineTo(Math.round(xOf(at)) + 0.5, height);
  }
  pen.setLineDash([3, 4]);
  pen.strokeStyle = palette.muted;
  pen.stroke();
  pen.globalAlpha = 1;
}

const images = new WeakMap<Bands, { key: string; image: HTMLCanvasElement }>();

/** A dense plot is painted once, a pixel a column, so that each frame of a zoom is one copy. */
function imageOf(plot: Bands, { height, palette }: Surface, yOfBand: (band: number) => number): HTMLCanvasElement {
  const key = `${height} ${devicePixelRatio} ${palette.accent}`;
  const kept = images.get(plot);
  if (kept?.key === key) return kept.image;
  const image = document.createElement("canvas");
  [image.width, image.height] = [plot.columns.length, Math.round(height * devicePixelRatio)];
  const pen = image.getContext("2d");
  if (!pen) return image;
  pen.scale(1, devicePixelRatio);
  const thickness = clamp(yOfBand(0) - yOfBand(1), 1, 4);
  const areApart = thickness === 4;
  const paint = (x: number, first: number, last: number): void => {
    const top = yOfBand(last) - thickness / 2;
    pen.fillRect(x, top, 1, yOfBand(first) + thickness / 2 - top);
  };
  pen.fillStyle = palette.accent;
  plot.columns.forEach((runs, x) => {
    for (const [first, last] of runs) {
      if (!areApart) paint(x, first, last);
      else for (let band = first; band <= last; band++) paint(x, band, band);
    }
  });
  pen.fillStyle = palette.highlight;
  plot.columns.forEach((runs, x) => runs[0] && isLosing(plot, runs[0][0]) && paint(x, runs[0][0], runs[0][0]));
  images.set(plot, { key, image });
  return image;
}
