// What the panes beside the editor share.
import type { VNode } from "preact";

import type { Fitting } from "../../api/types";
import { type Query, reworded } from "../../api/use-query";
import { NEW_GAME, type RulesState } from "../../state";
import type { Store } from "../../store/workspace";
import { Choice, Select, Switch, TextField } from "../../ui/controls";
import { Activity } from "../../ui/feedback";
import { useUnderline } from "./underline";

const RANGES = { numbers: { from: "0", to: "100" }, pairs: { from: "0, 0", to: "30, 30" } };

export interface PaneProps {
  state: RulesState;
  store: Store<RulesState>;
  /** What is known of the rules. */
  fit: Fitting;
}

export function RangeFields({ state, store }: PaneProps): VNode {
  const { from, to, ownRange, otherRange } = state;
  const swap = (shape: keyof typeof RANGES): void => {
    const isOfShape = otherRange?.to && otherRange.to.includes(",") === (shape === "pairs");
    store.update({
      ...RANGES[shape],
      ownRange: false,
      ...(isOfShape && otherRange),
      otherRange: { from, to, ownRange },
    });
  };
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
          onChange={swap}
        />
      </div>
      <TextField
        label="From"
        example="0"
        value={state.from}
        onChange={(from) => store.type({ from, ownRange: true })}
      />
      <TextField label="To" example="100" value={state.to} onChange={(to) => store.type({ to, ownRange: true })} />
    </div>
  );
}

export function OptionalRange(props: PaneProps): VNode {
  const { state, store } = props;
  return (
    <>
      <Switch
        label="Look only within a range"
        value={state.bounded}
        onChange={(bounded) => store.update({ bounded })}
      />
      {state.bounded && <RangeFields {...props} />}
    </>
  );
}

/** Nothing, where both sides have the same moves. */
export function PlayerField({ state, store, fit, label }: PaneProps & { label: string }): VNode | null {
  const [zero, one] = fit.sides ?? ["Player 0", "Player 1"];
  if (!fit.sides && state.player === 0) return null;
  return (
    <Select<0 | 1>
      label={label}
      value={state.player}
      options={[
        [0, zero],
        [1, one],
      ]}
      onChange={(player) => store.replace("the change of who starts", { ...NEW_GAME, player })}
    />
  );
}

/** Several lines of bare text are as likely one board as a sum of strings. */
function asOneBoard(at: string): string | undefined {
  const lines = at.split("\n").flatMap((line) => line.trim() || []);
  const isBare = (line: string): boolean => !/^[[({"']|^[-+\d,\s]*\d[-+\d,\s]*$/.test(line);
  return lines.length > 1 && lines.every(isBare) ? JSON.stringify(lines) : undefined;
}

export function StartField({ state, store, fit, failed }: PaneProps & { failed: boolean }): VNode {
  const board = asOneBoard(state.at);
  const use = (at: string, ownStart: boolean): void => store.replace("the new start", { ...NEW_GAME, at, ownStart });
  return (
    <>
      <label class="field grows">
        <span>Start from (one line for each part of a sum)</span>
        <textarea
          rows={Math.min(6, state.at.split("\n").length)}
          spellcheck={false}
          autocapitalize="off"
          placeholder={fit.at ?? '12, or (3, 5), or "++-+"'}
          value={state.at}
          onInput={({ currentTarget }) =>
            store.type({ ...NEW_GAME, at: currentTarget.value, ownStart: true }, "the typed start")
          }
        />
      </label>
      {!state.at.trim() && fit.at === null && (
        <p class="offer">
          No usual kind of position has a move under these rules, so type one. A constant that only a judge's input sets
          needs a value in the file.
        </p>
      )}
      {board && (
        <div class="offer" role="status">
          <p>Each line is read as a separate game, and they are played as a sum.</p>
          <button onClick={() => use(board, true)}>Make them the rows of one board</button>
        </div>
      )}
      {!board && failed && fit.at !== null && fit.at !== state.at && fit.start_fits === false && (
        <div class="offer">
          <p>
            These rules have a move from <code>{fit.at}</code>.
          </p>
          <button onClick={() => use(fit.at ?? "", false)}>Start there</button>
        </div>
      )}
    </>
  );
}

/** A query whose fault is underlined in the editor, and whose limit is put down to endless play if that seems so. */
export function useExplained<T>(query: Query<T>, { endless }: Fitting): Query<T> {
  useUnderline(query.problem);
  return reworded(
    query,
    ({ kind }) =>
      kind === "limit" &&
      !!endless && {
        message: "play does not seem to end",
        notes: [lineOf(endless)],
        hint: "allow a move only where it is legal, as in `if take <= n:`",
      },
  );
}

function lineOf(positions: string[]): string {
  return `one line of play is ${[...positions.slice(0, -1), "…", ...positions.slice(-1), "…"].join(" → ")}`;
}

/** Says early why work may be taking long. */
export function EndlessNote({ query, fit }: { query: Query<unknown>; fit: Fitting }): VNode | null {
  if (!fit.endless || (query.progress === undefined && !query.cancelled)) return null;
  return (
    <p class="offer" role="status">
      Play does not seem to end: {lineOf(fit.endless)}
    </p>
  );
}

export function RulesActivity({ query, fit, text }: { query: Query<unknown>; fit: Fitting; text?: string }): VNode {
  return (
    <>
      <Activity query={useExplained(query, fit)} text={text} />
      <EndlessNote query={query} fit={fit} />
    </>
  );
}
