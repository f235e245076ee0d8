// Setting up a game whose position is a grid: its size, a random one, or a judge's input.
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { type GridCase, isGridCase } from "../api/shapes";
import { useAction } from "../api/use-query";
import { fitsOnPage, LONGEST_SIDE } from "../state";
import { Choice, NumberField } from "../ui/controls";
import { Activity } from "../ui/feedback";
import { Icon } from "../ui/icons";
import { counted } from "../ui/text";

export type Mode = "play" | "edit";

const CASES_LISTED = 200;

export function widthOf(rows: string[]): number {
  return rows[0]?.length ?? 0;
}

export function withCell(rows: string[], row: number, column: number, cell: string): string[] {
  return rows.map((cells, index) => (index === row ? cells.slice(0, column) + cell + cells.slice(column + 1) : cells));
}

function resized(rows: string[], height: number, width: number, filler: string): string[] {
  return Array.from({ length: height }, (_, row) => (rows[row] ?? "").slice(0, width).padEnd(width, filler));
}

interface PasteProps {
  game: string;
  /** An input in the judge's format. */
  example: string;
  onCase: (found: GridCase) => void;
}

interface GridToolsProps extends PasteProps {
  rows: string[];
  /** What new cells hold. */
  filler: string;
  mode: Mode;
  onMode: (mode: Mode) => void;
  onRows: (rows: string[]) => void;
  children?: ComponentChildren;
}

export function GridTools({ rows, filler, mode, onMode, onRows, children, ...paste }: GridToolsProps): VNode {
  const [height, width] = [rows.length, widthOf(rows)];
  const resize = (down: number, across: number): void => onRows(resized(rows, down, across, filler));
  const [drawing, draw] = useAction("random", (drawn) => isGridCase(drawn) && onRows(drawn.at[0]));
  const drawRandom = (): void => draw({ game: paste.game, height, width, seed: Math.floor(Math.random() * 2 ** 32) });
  return (
    <>
      <div class="tools">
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
          <PasteInput {...paste} />
        </div>
      </div>
      <Activity query={drawing} />
    </>
  );
}

function PasteInput({ game, example, onCase }: PasteProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [input, setInput] = useState("");
  const [cases, setCases] = useState<GridCase[]>();
  const choose = (found: GridCase): void => {
    onCase(found);
    dialog.current?.close();
  };
  const [reading, read] = useAction("read", (answer) => {
    const found = answer.cases.filter(isGridCase);
    if (found.length === 1 && found[0] && fitsOnPage(found[0].at[0])) choose(found[0]);
    else setCases(found);
  });
  const type = (text: string): void => {
    setInput(text);
    setCases(undefined);
    read(null);
  };
  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>
        <Icon name="paste" /> Paste input
      </button>
      <dialog ref={dialog} aria-label="Paste a judge's input">
        <div class="stack">
          <h2>Paste a judge's input</h2>
          <textarea
            aria-label="Input"
            rows={9}
            wrap="off"
            spellcheck={false}
            placeholder={example}
            value={input}
            onInput={(event) => type(event.currentTarget.value)}
          />
          <Activity query={reading} />
          {cases && <CaseList cases={cases} onChoose={choose} />}
          <div class="tools at-end">
            <button onClick={() => dialog.current?.close()}>Close</button>
            <button class="primary" onClick={() => read({ game, input })}>
              Load
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}

function CaseList({ cases, onChoose }: { cases: GridCase[]; onChoose: (found: GridCase) => void }): VNode {
  const tooLarge = cases.some((found) => !fitsOnPage(found.at[0]));
  return (
    <>
      <p class="muted" role="status">
        The input has {counted(cases.length, "case")}.
        {cases.length > CASES_LISTED && ` The first ${CASES_LISTED} are listed.`}
        {tooLarge && ` The page draws at most ${LONGEST_SIDE} × ${LONGEST_SIDE} cells; grundy solve takes larger ones.`}
      </p>
      <div class="chips scrolls">
        {cases.slice(0, CASES_LISTED).map((found, index) => (
          <button key={index} disabled={!fitsOnPage(found.at[0])} onClick={() => onChoose(found)}>
            Case {index + 1}{" "}
            <small>
              {found.at[0].length} × {widthOf(found.at[0])}
            </small>
          </button>
        ))}
      </div>
    </>
  );
}
