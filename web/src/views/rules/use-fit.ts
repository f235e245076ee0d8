// Checks the rules after each edit, and gives them a start and a range that fit.
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Fitting, Requests } from "../../api/types";
import { type Query, useQuery } from "../../api/use-query";
import { NEW_GAME, type RulesState } from "../../state";
import type { Store } from "../../store/workspace";

/** The typed ends of the range as a request's keys, or null if there is no range. */
export function rangeOf(state: RulesState): { from?: string; to: string } | null {
  return state.to.trim() ? { from: state.from.trim() || undefined, to: state.to.trim() } : null;
}

export function useFit(state: RulesState, store: Store<RulesState>): Query<Fitting> {
  const { rules, at, player } = state;
  // Only new rules are a reason to ask again.
  const asked = useRef<Requests["fit"]>(null);
  if (asked.current?.rules !== rules) asked.current = { rules, at, player, ...rangeOf(state) };
  const query = useQuery("fit", asked.current);

  // A file opens as it was stored, unless it has no start yet.
  const settled = useRef(at ? rules : undefined);
  useLayoutEffect(() => {
    const found = query.fresh;
    if (!found || settled.current === rules) return;
    settled.current = rules;
    // Where no shape has a move, the fault is in the rules.
    if (found.at === null) return;
    const [from = "", to = ""] = found.range ?? [];
    if (found.range_fits === false && !state.ownRange) store.update({ from, to });
    if (found.start_fits !== false || state.ownStart) return;
    if (state.played.length > 0) store.replace("the start that fits", { ...NEW_GAME, at: found.at });
    else store.update({ at: found.at });
  });
  return query;
}
