import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";

import type { Problem } from "../../api/types";
import { Paused } from "../../api/use-query";
import { showingMoves } from "../../play/use-match";
import { type RulesState, TABS } from "../../state";
import { Choice, Heading } from "../../ui/controls";
import { Activity, Aging } from "../../ui/feedback";
import { UndoRedo } from "../../ui/undo";
import { Program } from "../program";
import { Editor } from "./editor";
import type { PaneProps } from "./fields";
import { exampleOf, Files, type FilesProps } from "./files";
import { FormPane } from "./form";
import { FormulaPane } from "./formula";
import { PlayPane } from "./play";
import { ProofPane } from "./proof";
import { Underline, useUnderline } from "./underline";
import { useFit } from "./use-fit";
import { ValuesPane } from "./values";

const PANES: Record<RulesState["tab"], [title: string, pane: (props: PaneProps & { isExample: boolean }) => VNode]> = {
  values: ["Values", ValuesPane],
  formula: ["Formula", FormulaPane],
  proof: ["Proof", ProofPane],
  play: ["Play", PlayPane],
  form: ["Canonical form", FormPane],
  program: ["Program", ({ state: { rules, player } }) => <Program game={{ rules, player }} />],
};

export function RulesView(props: FilesProps): VNode {
  const { state, store } = props;
  const [faultInPane, setFaultInPane] = useState<Problem>();
  const [faultInText, setFaultInText] = useState<Problem>();
  return (
    <>
      <Heading title="Your own game">
        Write <code>moves(position)</code> in Python, yielding each position that a move can reach. grundy solves it as
        you type, and keeps your drafts in this browser.
      </Heading>
      <div class="halves">
        <section class="card stack" aria-label="Rule file">
          <Files {...props} />
          <Editor
            label="Rules"
            file={state.file}
            text={state.rules}
            problem={faultInText ?? faultInPane}
            onChange={(rules) => store.type({ rules })}
          />
          <p class="caption">Tab indents. To leave the editor, press Escape and then Tab.</p>
        </section>
        <section class="card stack" aria-label="Results">
          <Choice<RulesState["tab"]>
            label="Show"
            value={state.tab}
            options={TABS.map((tab) => [tab, PANES[tab][0]])}
            onChange={(tab) => store.update({ tab })}
          />
          <Underline.Provider value={setFaultInText}>
            <Results key={state.file} {...props} onFault={setFaultInPane} />
          </Underline.Provider>
        </section>
      </div>
    </>
  );
}

/** A pane asks nothing until the rules have loaded, and meanwhile keeps what it last showed. */
function Results({ onFault, ...props }: FilesProps & { onFault: (problem: Problem | undefined) => void }): VNode {
  const { state, store } = props;
  const fit = useFit(state, store);
  const isTyping = useContext(Paused);
  useUnderline(fit.problem);
  const [, Pane] = PANES[state.tab];
  return (
    <div class="stack" aria-busy={fit.busy}>
      <Activity query={fit} />
      {fit.data && (
        <Aging isStale={!fit.fresh}>
          <Paused.Provider value={isTyping || !fit.fresh}>
            <Underline.Provider value={onFault}>
              <Pane state={state} store={store} fit={fit.data} isExample={exampleOf(props) !== undefined} />
            </Underline.Provider>
          </Paused.Provider>
        </Aging>
      )}
      {(state.tab !== "play" || !fit.data) && (
        <div class="tools at-end">
          <UndoRedo {...showingMoves(store, () => store.update({ tab: "play" }))} />
        </div>
      )}
    </div>
  );
}
