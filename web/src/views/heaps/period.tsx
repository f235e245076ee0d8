import type { VNode } from "preact";

import type { Period } from "../../api/types";
import { Icon } from "../../ui/icons";
import { counted, grouped } from "../../ui/text";

const VALUES_LISTED = 120;
const EXCEPTIONS_LISTED = 24;

export function PeriodFacts({ found }: { found: Period }): VNode {
  const { period, preperiod, computed, periodic_part: values, exceptions } = found;
  if (period === null || preperiod === null) {
    return (
      <div class="period">
        <h2>No period is proved</h2>
        <p class="muted">
          The first {counted(computed, "heap")} do not settle it. More heaps may, or there may be none.
        </p>
      </div>
    );
  }
  const unlisted = (exceptions?.length ?? 0) - EXCEPTIONS_LISTED;
  return (
    <div class="period">
      <header>
        <h2>
          Period {grouped(period)}, from heap {grouped(preperiod)} on
        </h2>
        <span class="tag win">
          <Icon name="win" /> proved
        </span>
        <small>by the first {counted(computed, "heap")}. Dashed lines mark it in the plot.</small>
      </header>
      {values && values.length <= VALUES_LISTED && (
        <>
          <ol class="cycle" aria-label={`Values by heap modulo ${period}`}>
            {values.map((value, residue) => (
              <li key={residue}>
                <small>{residue}</small>
                <b>{value}</b>
              </li>
            ))}
          </ol>
          <p class="muted">
            The value of heap n, by n modulo {period}
            {exceptions?.length === 0 ? ", with no exception." : "."}
            {!!exceptions?.length && ` Smaller heaps follow it too, with ${counted(exceptions.length, "exception")}: `}
            {exceptions
              ?.slice(0, EXCEPTIONS_LISTED)
              .map(([heap, value]) => `G(${heap})\u00a0=\u00a0${value}`)
              .join(", ")}
            {unlisted > 0 && ` and ${grouped(unlisted)} more`}
          </p>
        </>
      )}
    </div>
  );
}
