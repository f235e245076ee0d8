import { useEffect, useRef, useState } from "preact/hooks";

import { ask, problemOf } from "../api/client";
import type { Bands, Problem } from "../api/types";
import type { Stretch, Tile } from "./paint";

/** A tile is twice as wide as the view, so that a drag has room. */
const COLUMNS = 2000;
const PAUSE = 60;

export function tileOf(plot: Bands, origin: bigint): Tile {
  return { plot, offset: Number(BigInt(plot.from) - origin), count: Number(BigInt(plot.to) - BigInt(plot.from)) + 1 };
}

/** The finest tile at hand that covers `stretch`. A finer one is fetched once the view rests. */
export function useDetail(keys: string, whole: Tile, stretch: Stretch): { tile: Tile; problem: Problem | undefined } {
  const [detail, setDetail] = useState<Tile>();
  const [isFetching, setFetching] = useState(false);
  const [failure, setFailure] = useState<{ stretch: Stretch; problem: Problem }>();
  const request = useRef<AbortController>(null);
  useEffect(() => () => request.current?.abort(), []);

  const covers = detail && detail.offset <= stretch.start && stretch.end <= detail.offset + detail.count;
  const tile = covers && detail.plot.per_column < whole.plot.per_column ? detail : whole;
  const length = stretch.end - stretch.start;
  const [first, end] = [
    Math.max(0, Math.floor(stretch.start - length / 2)),
    Math.min(whole.count, Math.ceil(stretch.end + length / 2)),
  ];
  const isCoarse = tile.plot.per_column > 1.4 * Math.ceil((end - first) / COLUMNS) && length < whole.count;
  const isWanted = isCoarse && failure?.stretch !== stretch;

  // One request at a time: a second would find the game's memo lent out, and compute everything again.
  useEffect(() => {
    if (!isWanted || isFetching) return;
    const timer = setTimeout(() => {
      const origin = BigInt(whole.plot.from);
      const range = { from: `${origin + BigInt(first)}`, to: `${origin + BigInt(end - 1)}`, columns: COLUMNS };
      request.current = new AbortController();
      setFetching(true);
      ask("plot", JSON.stringify({ ...(JSON.parse(keys) as object), ...range }), request.current.signal)
        .then((plot) => setDetail(tileOf(plot, origin)))
        .catch((thrown) => setFailure({ stretch, problem: problemOf(thrown) }))
        .finally(() => setFetching(false));
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [isWanted, isFetching, keys, whole, first, end, stretch]);

  return { tile, problem: failure?.stretch === stretch ? failure.problem : undefined };
}
