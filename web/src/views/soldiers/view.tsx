import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Formation, Step } from "../../api/types";
import { useQuery } from "../../api/use-query";
import { History, MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { LONGEST_SIDE, type SoldiersState, type ViewProps } from "../../state";
import { Heading, NumberField } from "../../ui/controls";
import { Mark } from "../../ui/icons";
import { counted, withArrows } from "../../ui/text";
import { GridTools, type Mode, withCell } from "../grid-tools";
import { ProgramCard } from "../program";
import { type Cell, Field } from "./field";

const GAME = "soldiers";
const EXAMPLE_INPUT = "2 3 1\nR-G\nRG-";
const NEXT_ON_CLICK: Record<string, string | undefined> = { "-": "G", G: "R" };
const TYPED: Record<string, string | undefined> = { g: "G", r: "R", "-": "-", delete: "-", backspace: "-" };
const CAPTIONS = {
  play: "Pick one of your soldiers, then where it goes. The arrow keys and Enter work too.",
  marks: "A mark shows the result if no other soldier moves. It may take more than one to win.",
  edit: "Click a cell to change it, or type G, R or -. An edit starts the game again.",
};
/** Any larger k allows the same moves on a grid that the page can draw. */
const LARGEST_K = 2 * LONGEST_SIDE;

/** A move being put together, soldier by soldier. */
interface Orders {
  steps: Step[];
  selected?: Cell;
}

export function SoldiersView({ state, update: store }: ViewProps<SoldiersState>): VNode {
  const { rows, k } = state;
  const [mode, setMode] = useState<Mode>("play");
  const [{ steps, selected }, setOrders] = useState<Orders>({ steps: [] });
  const clear = (): void => setOrders({ steps: [] });
  const update = (change: Partial<SoldiersState>): void => {
    if (change.played) clear();
    store(change);
  };
  const setup = { game: GAME, set: { K: k }, at: [rows] };
  const match = useMatch("soldiers", setup, state, update, { steps });
  // Editing shows the start, however far the game has come.
  const atStart = useQuery("soldiers", mode === "edit" ? setup : null);
  const formation = match.query.data?.formation;
  const ready = match.query.fresh?.formation;
  const finish = (): void => void (ready?.text && match.play({ part: 0, text: ready.text }));
  useLayoutEffect(() => {
    if (ready?.destinations.length === 0) finish();
  });

  const setUp = (change: Partial<SoldiersState>): void => update({ ...change, played: [] });
  const edit = ({ row, column }: Cell, content: string): void => setUp({ rows: withCell(rows, row, column, content) });
  const press = (cell: Cell): void => {
    if (mode === "edit") return edit(cell, NEXT_ON_CLICK[rows[cell.row]?.[cell.column] ?? ""] ?? "-");
    if (!ready) return;
    const { row, column } = cell;
    const inRow = ready.destinations.filter((step) => step.row === row);
    const step = inRow.find(({ from, to }) => row === selected?.row && from === selected.column && to === column);
    if (step) return setOrders({ steps: [...steps, { row, from: step.from, to: column }] });
    const isNew = row !== selected?.row || column !== selected.column;
    setOrders({ steps, selected: isNew && inRow.some(({ from }) => from === column) ? cell : undefined });
  };
  const onKey = (cell: Cell, event: KeyboardEvent): void => {
    const typed = event.ctrlKey || event.metaKey ? undefined : TYPED[event.key.toLowerCase()];
    if (mode === "edit" && typed) edit(cell, typed);
    if (event.key === "Escape") clear();
  };
  const changeMode = (next: Mode): void => {
    setMode(next);
    clear();
  };
  const isPlaying = mode === "play";

  return (
    <>
      <Heading title="Soldiers">
        Move 1 to k of your soldiers along their rows, all towards the enemy or all away, and never past another
        soldier. Whoever cannot move loses.
      </Heading>
      <div class="with-side" aria-busy={match.query.busy || atStart.busy}>
        <section class="card stack">
          <GridTools
            game={GAME}
            example={EXAMPLE_INPUT}
            rows={rows}
            filler="-"
            mode={mode}
            onMode={changeMode}
            onRows={(next) => setUp({ rows: next })}
            onCase={({ at, set }) =>
              setUp({ rows: at[0], k: Math.min(Number(set.K ?? k), Number.MAX_SAFE_INTEGER - 1) })
            }
          >
            <NumberField label="k" value={k} most={LARGEST_K} onChange={(next) => setUp({ k: next })} />
          </GridTools>
          <div class="stage">
            <Field
              rows={isPlaying && formation ? formation.rows.map((row) => row.cells) : rows}
              k={k}
              formation={isPlaying ? formation : atStart.data?.formation}
              destinations={isPlaying ? (formation?.destinations ?? []) : []}
              selected={selected}
              steps={steps}
              hinted={isPlaying && match.hint ? (formation?.best ?? []) : []}
              marks={state.marks}
              onPress={press}
              onKey={onKey}
            />
          </div>
          {isPlaying && formation?.text && steps.length > 0 ? (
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
          ) : (
            <p class="caption">{CAPTIONS[isPlaying && selected && state.marks && k > 1 ? "marks" : mode]}</p>
          )}
        </section>
        <aside class="card stack">
          <MatchPanel match={match} partName="grid">
            {formation && state.marks && <Reason formation={formation} />}
            <History match={match} partName="grid" />
          </MatchPanel>
        </aside>
      </div>
      <ProgramCard game="soldiers" />
    </>
  );
}

/** The part of the theory that applies to this grid. */
function Reason({ formation }: { formation: Formation }): VNode {
  return (
    <div class="note">
      <h3>Why</h3>
      <p>
        {formation.rows.some((row) => row.free_for !== null)
          ? "A side with a free row can always move, whatever the gaps are. It wins, unless the other side has one too: then it is a draw."
          : "A retreat gains nothing, as the enemy follows. What is left is Moore's Nim on the gaps: you win by leaving every column sum at 0 modulo k + 1."}
      </p>
    </div>
  );
}
