import type { Formation, Step } from "../../api/types";

/** The steps that turn those made into a best move, if the engine's notes show any. It may be none at all. */
export function stepsToAdd({ best, result, destinations }: Formation, made: Step[]): Step[] | undefined {
  const isMade = (step: Step): boolean =>
    made.some(({ row, from, to }) => row === step.row && from === step.from && to === step.to);
  if (made.length === 0) return best;
  if (best.filter(isMade).length === made.length) return best.filter((step) => !isMade(step));
  const aim = best[0]?.result ?? "loss";
  if (result === aim) return [];
  const last = destinations.find((step) => step.result === aim);
  return last && [last];
}

export function stepText({ row, from, to }: Step): string {
  return `row ${row + 1}: ${from + 1} -> ${to + 1}`;
}
