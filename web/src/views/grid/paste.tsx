// A judge's input, and going through its cases.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { problem } from "../../api/client";
import { type GridCase, isGridCase } from "../../api/shapes";
import type { Problem } from "../../api/types";
import { useAction } from "../../api/use-query";
import { fitsOnPage, type GridState, LONGEST_SIDE, NEW_GAME, type PastedCase } from "../../state";
import type { Store } from "../../store/workspace";
import { Select } from "../../ui/controls";
import { DockContext } from "../../ui/dock";
import { Activity, ProblemBox } from "../../ui/feedback";
import { Icon } from "../../ui/icons";
import { counted } from "../../ui/text";
import { widthOf } from "./rows";

const MOST_CASES = 1000;
const TOO_LARGE = `the page draws at most ${LONGEST_SIDE} × ${LONGEST_SIDE} cells`;

/** A case that is too large keeps its place, with no rows. */
function pasted({ at: [rows], set: { K } }: GridCase): PastedCase {
  const k = K === undefined ? {} : { k: Math.min(Number(K), Number.MAX_SAFE_INTEGER - 1) };
  return { rows: fitsOnPage(rows) ? rows : [], ...k };
}

function opening(cases: PastedCase[], opened: number): Partial<GridState> {
  return { ...NEW_GAME, ...cases[opened], whole: [], cases, opened };
}

interface PasteProps {
  game: string;
  /** An input in the judge's format. */
  example: string;
  store: Store<GridState>;
}

export function PasteInput({ game, example, store }: PasteProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [input, setInput] = useState("");
  const [refusal, setRefusal] = useState<Problem>();
  const [reading, read] = useAction("read", (answer) => {
    const cases = answer.cases.filter(isGridCase).map(pasted);
    const first = cases.findIndex(({ rows }) => rows.length > 0);
    if (first < 0 || cases.length > MOST_CASES) {
      const cause = first < 0 ? TOO_LARGE : `the page keeps at most ${counted(MOST_CASES, "case")}`;
      return setRefusal(
        problem("limit", cases.length > 0 ? cause : "the input has no case", "`grundy solve` takes any input"),
      );
    }
    store.replace("the pasted input", opening(cases, first));
    type("");
    dialog.current?.close();
  });
  const type = (text: string): void => {
    setInput(text);
    setRefusal(undefined);
    read(null);
  };
  const show = (): void => {
    dialog.current?.showModal();
    // What is left from a failed attempt can be mended, or pasted over.
    dialog.current?.querySelector("textarea")?.select();
  };
  return (
    <>
      <button onClick={show}>
        <Icon name="paste" /> Paste input
      </button>
      <dialog ref={dialog} aria-label="Paste a judge's input" aria-busy={reading.busy}>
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
          <DockContext.Provider value={null}>
            <Activity query={reading} text={input} />
          </DockContext.Provider>
          {refusal && <ProblemBox problem={refusal} />}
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

export function Cases({ state, store }: { state: GridState; store: Store<GridState> }): VNode | null {
  const { cases, opened, rows } = state;
  if (cases.length < 2) return null;
  const canOpen = (index: number): boolean => !!cases[index]?.rows.length;
  const open = (index: number): void =>
    void (canOpen(index) && store.replace("opening the case", opening(cases, index)));
  const previous = cases.findLastIndex((_, index) => index < opened && canOpen(index));
  const next = cases.findIndex((_, index) => index > opened && canOpen(index));
  const options = cases.flatMap((each, index): [number, string][] => {
    const edited = index === opened && each.rows.join() !== rows.join() ? ", edited" : "";
    const size = `${each.rows.length} × ${widthOf(each.rows)}`;
    return canOpen(index) ? [[index, `Case ${index + 1} of ${cases.length}: ${size}${edited}`]] : [];
  });
  return (
    <div class="tools">
      <Select
        label="Pasted input"
        value={opened}
        options={opened < 0 ? [[-1, "No case is open"], ...options] : options}
        onChange={open}
      />
      <button disabled={previous < 0} onClick={() => open(previous)}>
        Previous case
      </button>
      <button disabled={next < 0} onClick={() => open(next)}>
        Next case
      </button>
      {options.length < cases.length && (
        <p class="muted">
          {counted(cases.length - options.length, "case")} left out: {TOO_LARGE}.
        </p>
      )}
    </div>
  );
}
