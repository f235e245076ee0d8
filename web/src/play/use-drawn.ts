import { useMemo, useRef } from "preact/hooks";

import type { Figure, Situation } from "../api/types";
import { type Axes, axesFrom } from "./axes";
import { cellsOf, type Changes, changesOf, type Option } from "./cells";
import { hasNoName } from "./words";

/** One part, with what the moves do to its cells. */
export interface Drawn {
  figure: Figure;
  axes: Axes;
  options: Option[];
  /** What the last move changed, if it was in this part. */
  last: Changes | undefined;
}

function isInOrder(figure: Figure): boolean {
  return (
    figure.kind === "heaps" && figure.sizes.every((size, index) => Number(size) >= Number(figure.sizes[index - 1] ?? 0))
  );
}

/** One for each part, or none for a game without a scene. */
export function useDrawn(now: Situation | undefined): Drawn[] {
  // Not every position shows which way the rows count.
  const known = useRef<Axes>(undefined);
  return useMemo(() => {
    const scene = now?.scene;
    if (!scene) return [];
    const moves = scene.figures.map((): number[] => []);
    now.moves.forEach(({ part }, index) => moves[part]?.push(index));
    const lastMove = now.played.at(-1);
    const texts = [...now.moves, ...now.played].map(({ text }) => text);
    const wantsLetters = texts.some((text) => hasNoName(text) || /\b[a-z]\d+\b/.test(text));
    return scene.figures.map((figure, part) => {
      const listed = (moves[part] ?? []).map((index) => ({ move: now.moves[index], pieces: scene.after[index] }));
      const isSorted = [figure, ...listed.flatMap(({ pieces }) => pieces ?? [])].every(isInOrder);
      const options = listed.flatMap(({ move, pieces }) => {
        const changes = pieces && changesOf(figure, pieces, isSorted);
        return move && changes ? [{ move, changes }] : [];
      });
      const hasLast = scene.before?.kind === "grid" && lastMove?.part === part;
      const last = hasLast && scene.before ? changesOf(scene.before, [figure]) : undefined;
      const cells = cellsOf(figure) ?? [];
      known.current =
        axesFrom(
          options.map(({ move, changes }) => ({ text: move.text, changes })),
          cells.length,
        ) ?? known.current;
      const upFrom = known.current?.upFrom === undefined ? undefined : cells.length;
      const axes = { hasLetters: wantsLetters && cells.length > 1 && cells.every((row) => row.length <= 26), upFrom };
      // Cells that the last move took away are no longer there to mark.
      return { figure, axes, options, last: last && new Map([...last].filter(([, content]) => content !== undefined)) };
    });
  }, [now]);
}
