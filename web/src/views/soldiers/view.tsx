import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Formation, Problem, Step } from "../../api/types";
import { reworded } from "../../api/use-query";
import { EditingPanel, MatchPanel } from "../../play/panel";
import { type Match, useMatch } from "../../play/use-match";
import { LONGEST_SIDE, NEW_GAME, type SoldiersState } from "../../state";
import type { ViewProps } from "../../store/workspace";
import { Heading, NumberField } from "../../ui/controls";
import { Docked } from "../../ui/dock";
import { absorbDoubleClick } from "../../ui/double-click";
import { Mark } from "../../ui/icons";
import { counted, withArrows } from "../../ui/text";
import { withCell } from "../grid/rows";
import { gridCaption, GridTools, type Mode, shownIn } from "../grid/tools";
import { ProgramCard } from "../program";
import { type Cell, Field } from "./field";
import { stepsToAdd, stepText } from "./hint";

const GAME = "soldiers";
const EXAMPLE_INPUT = "2 3 1\nR-G\nRG-";
const NEXT_ON_CLICK: Record<string, string | undefined> = { "-": "G", G: "R" };
const TYPED: Record<string, string | undefined> = { g: "G", r: "R", "-": "-", delete: "-", backspace: "-" };
const CAPTIONS = {
  play: "Pick one of your soldiers, then where it goes. The arrow keys and Enter work too.",
  marks: "A mark shows the result if no other soldier moves. It may take more than one to win.",
  edit: "Click a cell to change it, or type G, R or -.",
};
/** Any larger k allows the same moves on a grid that the page can draw. */
const LARGEST_K = 2 * LONGEST_SIDE;

/** A move being put together, soldier by soldier. */
interface Orders {
  /** The position that they are for. */
  position?: string;
  steps: Step[];
  /** Steps that were undone, the next one last. */
  undone?: Step[];
  selected?: Cell;
}

/** The engine names the row in a note, and gives a place within that row. */
function cellAtFault(problem: Problem | undefined): Cell | undefined {
  const [, row] = /this is row (\d+)/.exec(problem?.notes.join() ?? "") ?? [];
  return row && problem?.place ? { row: Number(row) - 1, column: problem.place.column - 1 } : undefined;
}

export function SoldiersView({ state, store }: ViewProps<SoldiersState>): VNode {
  const { rows, k } = state;
  const [mode, setMode] = useState<Mode>("play");
  const isPlaying = mode === "play";
  const position = JSON.stringify([rows, k, state.played, state.side, mode]);
  const [orders, keepOrders] = useState<Orders>({ steps: [] });
  const { steps, undone = [], selected }: Orders = orders.position === position ? orders : { steps: [] };
  const setOrders = (next: Orders): void => keepOrders({ ...next, position });
  const clear = (): void => setOrders({ steps: [] });

  const whole = useMatch("soldiers", { game: GAME, set: { K: k }, at: [rows] }, shownIn(mode, state), store, { steps });
  const fault = cellAtFault(whole.query.problem);
  const formation = fault ? undefined : whole.query.data?.formation;
  const ready = whole.query.fresh?.formation;
  const further = whole.hint && ready && stepsToAdd(ready, steps);
  const match: Match = {
    ...whole,
    query: reworded(
      { ...whole.query, data: fault ? undefined : whole.query.data },
      () => !!fault && { place: null, notes: [`this is row ${fault.row + 1}, column ${fault.column + 1}`] },
    ),
    ...(steps.length > 0 && {
      undoes: "the soldier's step",
      undo: () => setOrders({ steps: steps.slice(0, -1), undone: [...undone, ...steps.slice(-1)] }),
      redoes: undefined,
      redo: () => {},
      hint: further ? { part: 0, text: [...steps, ...further].map(stepText).join(", ") } : whole.hint,
    }),
    ...(undone.length > 0 && {
      redoes: "the soldier's step",
      redo: () => setOrders({ steps: [...steps, ...undone.slice(-1)], undone: undone.slice(0, -1) }),
    }),
    play: (move) => {
      if (ready) clear();
      whole.play(move);
    },
  };
  const finish = (): void => void (ready?.text && match.play({ part: 0, text: ready.text }));
  useLayoutEffect(() => {
    if (ready?.destinations.length === 0) finish();
  });

  const edit = ({ row, column }: Cell, content: string): void =>
    store.replace("the edit", { ...NEW_GAME, rows: withCell(rows, row, column, content) });
  const press = (cell: Cell): void => {
    if (mode === "edit") return edit(cell, NEXT_ON_CLICK[rows[cell.row]?.[cell.column] ?? ""] ?? "-");
    if (!ready) return;
    const { row, column } = cell;
    const inRow = ready.destinations.filter((step) => step.row === row);
    const step = inRow.find(({ from, to }) => row === selected?.row && from === selected.column && to === column);
    absorbDoubleClick();
    if (step) return setOrders({ steps: [...steps, { row, from: step.from, to: column }] });
    const isNew = row !== selected?.row || column !== selected.column;
    setOrders({ steps, selected: isNew && inRow.some(({ from }) => from === column) ? cell : undefined });
  };
  const onKey = (cell: Cell, event: KeyboardEvent): void => {
    const typed = event.ctrlKey || event.metaKey ? undefined : TYPED[event.key.toLowerCase()];
    if (mode === "edit" && typed) edit(cell, typed);
    if (event.key === "Escape") clear();
  };

  return (
    <>
      <Heading title="Soldiers">
        Move 1 to k of your soldiers along their rows, all towards the enemy or all away, and never past another
        soldier. Whoever cannot move loses.
      </Heading>
      <div class="with-side" aria-busy={match.query.busy}>
        <section class="card stack">
          <GridTools
            game={GAME}
            example={EXAMPLE_INPUT}
            state={state}
            store={store}
            filler="-"
            mode={mode}
            onMode={setMode}
          >
            <NumberField
              label="k"
              value={k}
              most={LARGEST_K}
              onChange={(next) => store.replace("the change of k", { ...NEW_GAME, k: next })}
            />
          </GridTools>
          <div class="stage">
            <Field
              rows={isPlaying && formation ? formation.rows.map((row) => row.cells) : rows}
              k={k}
              formation={formation}
              fault={fault}
              destinations={isPlaying ? (formation?.destinations ?? []) : []}
              selected={selected}
              steps={steps}
              hinted={further ?? []}
              marks={state.marks}
              onPress={press}
              onKey={onKey}
            />
          </div>
          {isPlaying && formation?.text && steps.length > 0 ? (
            <Docked>
              <div class="orders">
                {state.marks && formation.result && <Mark result={formation.result} />}
                <p>
                  <strong>{withArrows(formation.text)}</strong>{" "}
                  <small>You may add up to {counted(k - steps.length, "more soldier")}.</small>
                </p>
                <button onClick={clear}>Clear</button>
                <button class="primary" onClick={finish}>
                  Finish move
                </button>
              </div>
            </Docked>
          ) : (
            <p class="caption">
              {gridCaption(mode, !!match.query.data?.result, {
                ...CAPTIONS,
                ...(selected && state.marks && k > 1 && { play: CAPTIONS.marks }),
              })}
            </p>
          )}
        </section>
        <aside class="card stack">
          {isPlaying ? (
            <MatchPanel match={match} partName="grid" advice={steps.length > 0 ? adviceFor(further) : undefined}>
              {formation && state.marks && <Reason formation={formation} />}
            </MatchPanel>
          ) : (
            <EditingPanel match={match} onPlay={() => setMode("play")} />
          )}
        </aside>
      </div>
      <ProgramCard game="soldiers" />
    </>
  );
}

function adviceFor(further: Step[] | undefined): string {
  if (!further) return "Take your steps back. From before them, a best move is";
  return further.length > 0 ? "Complete the move as" : "No other step does better. Finish the move as";
}

/** The part of the theory that applies to this grid. */
function Reason({ formation }: { formation: Formation }): VNode {
  return (
    <div class="note">
      <h2>Why</h2>
      <p>
        {formation.rows.some((row) => row.free_for !== null)
          ? "A side with a free row can always move, whatever the gaps are. It wins, unless the other side has one too: then it is a draw."
          : "A retreat gains nothing, as the enemy follows. What is left is Moore's Nim on the gaps: you win by leaving every column sum at 0 modulo k + 1."}
      </p>
    </div>
  );
}
