// Setting up a game whose position is a grid: its size, a random one, or a judge's input.
import type { ComponentChildren, VNode } from "preact";

import { isGridCase } from "../../api/shapes";
import { useAction } from "../../api/use-query";
import { type GridState, LONGEST_SIDE, NEW_GAME } from "../../state";
import type { Store } from "../../store/workspace";
import { Choice, NumberField } from "../../ui/controls";
import { Activity } from "../../ui/feedback";
import { Icon } from "../../ui/icons";
import { Cases, PasteInput } from "./paste";
import { overlaid, resized, widthOf } from "./rows";

export type Mode = "play" | "edit";

/** Editing shows the start, however far the game has come. */
export function shownIn<State extends GridState>(mode: Mode, state: State): State {
  return mode === "edit" ? { ...state, ...NEW_GAME, side: state.side === "second" ? "both" : state.side } : state;
}

export function gridCaption(mode: Mode, isOver: boolean, words: Record<Mode, string>): string {
  if (mode === "edit") return `${words.edit} An edit starts the game again.`;
  return isOver ? "The game is over." : words.play;
}

interface GridToolsProps {
  game: string;
  /** An input in the judge's format. */
  example: string;
  state: GridState;
  store: Store<GridState>;
  /** What new cells hold. */
  filler: string;
  mode: Mode;
  onMode: (mode: Mode) => void;
  children?: ComponentChildren;
}

export function GridTools({ game, example, state, store, filler, mode, onMode, children }: GridToolsProps): VNode {
  const [height, width] = [state.rows.length, widthOf(state.rows)];
  const resize = (down: number, across: number): void => {
    const whole = overlaid(state.rows, state.whole);
    store.replace("the change of size", { ...NEW_GAME, whole, rows: resized(whole, down, across, filler) });
  };
  const [drawing, draw] = useAction("random", (drawn) => {
    if (isGridCase(drawn)) store.replace("the random grid", { ...NEW_GAME, rows: drawn.at[0], whole: [], opened: -1 });
  });
  const drawRandom = (): void => draw({ game, height, width, seed: Math.floor(Math.random() * 2 ** 32) });
  return (
    <>
      <div class="tools" aria-busy={drawing.busy}>
        <Choice<Mode>
          label="Mode"
          value={mode}
          options={[
            ["play", "Play"],
            ["edit", "Edit"],
          ]}
          onChange={onMode}
        />
        <div class="tools">
          <NumberField label="Rows" value={height} most={LONGEST_SIDE} onChange={(down) => resize(down, width)} />
          <NumberField
            label="Columns"
            value={width}
            most={LONGEST_SIDE}
            onChange={(across) => resize(height, across)}
          />
          {children}
        </div>
        <div class="tools at-end">
          <button onClick={drawRandom}>
            <Icon name="dice" /> Random
          </button>
          <PasteInput game={game} example={example} store={store} />
        </div>
      </div>
      <Cases state={state} store={store} />
      <Activity query={drawing} />
    </>
  );
}
