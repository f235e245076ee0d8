import type { VNode } from "preact";

import { isPairTable } from "../../api/shapes";
import { useQuery } from "../../api/use-query";
import { PairMap } from "../../plot/pair-map";
import { ValuePlot } from "../../plot/value-plot";
import { NEW_GAME } from "../../state";
import { Aging, isHeldUp, Notes } from "../../ui/feedback";
import { type PaneProps, PlayerField, RangeFields, RulesActivity } from "./fields";
import { rangeOf } from "./use-fit";

export function ValuesPane(props: PaneProps): VNode {
  const { state, store, fit } = props;
  const [range, keys] = [rangeOf(state), { rules: state.rules, player: state.player }];
  const isPairs = range?.to.includes(",");
  const plot = useQuery("plot", range && !isPairs ? { ...keys, ...range } : null);
  const table = useQuery("table", range && isPairs ? { ...keys, ...range } : null);
  const query = isPairs ? table : plot;
  const playFrom = (at: string): void =>
    store.replace("the click on the plot", { ...NEW_GAME, at, ownStart: false, tab: "play" });
  const [from, to] = fit.range ?? [];
  const isFitted = from === state.from && to === state.to;
  return (
    <div class="stack" aria-busy={query.busy}>
      <RangeFields {...props} />
      {range && <PlayerField {...props} label="The values are with this side to move" />}
      <RulesActivity query={isPairs ? table : plot} fit={fit} />
      {query.problem?.kind === "invalid" && fit.range && !isFitted && fit.range_fits === false && (
        <div class="offer">
          <p>
            These rules have moves from <code>{from}</code> to <code>{to}</code>.
          </p>
          <button onClick={() => store.update({ from, to, ownRange: false })}>Use that range</button>
        </div>
      )}
      {query.data && (
        <Aging isStale={isHeldUp(query)}>
          {plot.data && <ValuePlot keys={keys} plot={plot.data} noun="position" onPick={playFrom} />}
          {table.data && isPairTable(table.data) && <PairMap table={table.data} onPick={playFrom} />}
        </Aging>
      )}
      {query.fresh && isFitted && fit.fault && (
        <Notes
          notes={[`the range stops where the rules fail: ${[fit.fault.message, ...fit.fault.notes].join(", ")}.`]}
        />
      )}
      {!range && (
        <div class="empty">
          <p>Values are plotted for positions that are numbers or pairs. Positions of any kind can be played.</p>
          <button onClick={() => store.update({ tab: "play" })}>Play this game</button>
        </div>
      )}
    </div>
  );
}
