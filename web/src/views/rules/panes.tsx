// The panes beside the editor that show values and play.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { isPairTable } from "../../api/shapes";
import type { Problem } from "../../api/types";
import { type Query, useQuery, useSettled } from "../../api/use-query";
import { MoveList } from "../../play/move-list";
import { History, MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { PairMap } from "../../plot/pair-map";
import { ValuePlot } from "../../plot/value-plot";
import type { RulesState } from "../../state";
import { Choice, Select, TextField } from "../../ui/controls";
import { Activity } from "../../ui/feedback";

const RANGES = { numbers: { from: "0", to: "100" }, pairs: { from: "0, 0", to: "30, 30" } };

export interface PaneProps {
  /** The editor's text, as of the last pause in typing. */
  rules: string;
  state: RulesState;
  update: (change: Partial<RulesState>) => void;
  /** Told of a fault in the rules, for the editor to underline. */
  onFault: (problem: Problem | undefined) => void;
}

export function useFault({ problem }: Query<unknown>, onFault: PaneProps["onFault"]): void {
  useLayoutEffect(() => {
    onFault(problem?.place?.source === "rules" ? problem : undefined);
    return () => onFault(undefined);
  }, [problem, onFault]);
}

/** The typed ends of the range as a request's keys, or null if there is no range. */
export function useRange(state: RulesState): { range: { from?: string; to: string } | null; isTyping: boolean } {
  const typed = `${state.from}\n${state.to}`;
  const settled = useSettled(typed);
  const [from, to] = settled.split("\n").map((end) => end.trim());
  return { range: to ? { from: from || undefined, to } : null, isTyping: settled !== typed };
}

export function RangeFields({ state, update }: Pick<PaneProps, "state" | "update">): VNode {
  return (
    <div class="tools">
      <div class="field">
        <span>Positions are</span>
        <Choice<keyof typeof RANGES>
          label="Positions are"
          value={state.to.includes(",") || (!state.to && state.from.includes(",")) ? "pairs" : "numbers"}
          options={[
            ["numbers", "Numbers"],
            ["pairs", "Pairs"],
          ]}
          onChange={(shape) => update(RANGES[shape])}
        />
      </div>
      <TextField label="From" example="0" value={state.from} onChange={(from) => update({ from })} />
      <TextField label="To" example="100" value={state.to} onChange={(to) => update({ to })} />
    </div>
  );
}

export function ValuesPane({ rules, state, update, onFault }: PaneProps): VNode {
  const { range, isTyping } = useRange(state);
  const keys = { rules, player: state.player };
  const isPairs = range?.to.includes(",");
  const plot = useQuery("plot", range && !isPairs ? { ...keys, ...range } : null);
  const table = useQuery("table", range && isPairs ? { ...keys, ...range } : null);
  // With nothing to draw, the rules are still checked.
  const check = useQuery("solve", range ? null : { rules, at: [] });
  const query = !range ? check : isPairs ? table : plot;
  useFault(query, onFault);
  const playFrom = (at: string): void => update({ at, played: [], tab: "play" });
  return (
    <div class="stack" aria-busy={query.busy || isTyping}>
      <RangeFields state={state} update={update} />
      <Activity query={query} />
      {plot.data && <ValuePlot keys={keys} plot={plot.data} noun="position" onPick={playFrom} />}
      {table.data && isPairTable(table.data) && <PairMap table={table.data} onPick={playFrom} />}
      {!range && (
        <p class="empty">
          If this game's positions are numbers or pairs, give a range to see their values. Positions of any other kind
          can be played.
        </p>
      )}
    </div>
  );
}

export function PlayPane({ rules, state, update, onFault }: PaneProps): VNode {
  const at = useSettled(state.at);
  const match = useMatch("play", { rules, at, player: state.player, need: "move" }, state, update);
  useFault(match.query, onFault);
  return (
    <div class="stack" aria-busy={match.query.busy || at !== state.at}>
      <div class="tools">
        <label class="field grows">
          <span>Start from (one line for each part of a sum)</span>
          <textarea
            rows={Math.min(6, state.at.split("\n").length)}
            spellcheck={false}
            autocapitalize="off"
            placeholder='12, or (3, 5), or "++-+"'
            value={state.at}
            onInput={(event) => update({ at: event.currentTarget.value, played: [] })}
          />
        </label>
        {(match.query.data?.sides || state.player === 1) && (
          <Select<0 | 1>
            label="First move"
            value={state.player}
            options={[
              [0, "Player 0"],
              [1, "Player 1"],
            ]}
            onChange={(player) => update({ player, played: [] })}
          />
        )}
      </div>
      <MatchPanel match={match} partName="part">
        <History match={match} partName="part" />
        <MoveList
          match={match}
          partName="part"
          picture={(part) => <pre class="position">{part.lines.join("\n")}</pre>}
        />
      </MatchPanel>
    </div>
  );
}
