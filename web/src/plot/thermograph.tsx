import type { VNode } from "preact";

import type { Dyadic, Thermograph } from "../api/types";

const [WIDTH, HEIGHT] = [420, 190];
const MARGIN = { side: 56, top: 12, bottom: 26 };

function numberOf(fraction: Dyadic): number {
  const [above = 0, below = 1] = fraction.split("/").map(Number);
  return above / below;
}

/** As in the books: the tax rises, and values grow to the left. */
export function ThermographPlot({ graph }: { graph: Thermograph }): VNode {
  const { mean, temperature, left, right } = graph;
  const [leftStop = mean, rightStop = mean] = [left[0]?.[1], right[0]?.[1]];
  const [high, low, heat] = [numberOf(leftStop), numberOf(rightStop), Math.max(0, numberOf(temperature))];
  const xOf = (value: Dyadic): number =>
    high > low ? MARGIN.side + ((high - numberOf(value)) / (high - low)) * (WIDTH - 2 * MARGIN.side) : WIDTH / 2;
  const ground = HEIGHT - MARGIN.bottom;
  const yOf = (tax: Dyadic): number => ground - (heat > 0 ? (numberOf(tax) / heat) * 0.75 * (ground - MARGIN.top) : 0);
  const wall = (corners: [Dyadic, Dyadic][]): string =>
    corners.map(([tax, stop]) => `${xOf(stop)},${yOf(tax)}`).join(" ");
  // The mean has its number at the mast, where it cannot run into a stop's.
  return (
    <svg
      class="thermograph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Thermograph: walls from ${leftStop} and ${rightStop} meet at ${mean}, at temperature ${temperature}`}
    >
      <path class="axis" d={`M8 ${ground}H${WIDTH - 8}`} />
      {heat > 0 && (
        <>
          <path class="level" d={`M8 ${yOf(temperature)}H${WIDTH - 8}`} />
          <text class="start" x={8} y={yOf(temperature) - 6}>
            tax {temperature}
          </text>
          <text x={xOf(mean) + 8} y={MARGIN.top + 8} class="start">
            {mean}
          </text>
        </>
      )}
      <polyline class="left" points={wall(left)} />
      <polyline class="right" points={wall(right)} />
      <path class="mast" d={`M${xOf(mean)} ${yOf(temperature)}V${MARGIN.top}`} />
      {[...new Set([leftStop, rightStop])].map((stop) => (
        <text key={stop} x={xOf(stop)} y={HEIGHT - 8}>
          {stop}
        </text>
      ))}
    </svg>
  );
}
