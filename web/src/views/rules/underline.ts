import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";

import type { Problem } from "../../api/types";

/** Tells the editor of a fault in the rules. */
export const Underline = createContext<(problem: Problem | undefined) => void>(() => {});

export function useUnderline(problem: Problem | undefined): void {
  const underline = useContext(Underline);
  useLayoutEffect(() => {
    underline(problem?.place?.source === "rules" ? problem : undefined);
    return () => underline(undefined);
  }, [problem, underline]);
}
