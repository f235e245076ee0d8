import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Problem } from "../../api/types";
import { useSettled } from "../../api/use-query";
import type { RulesState, ViewProps } from "../../state";
import { Choice, Heading, Select } from "../../ui/controls";
import { Program } from "../program";
import { Editor } from "./editor";
import { FormulaPane } from "./formula";
import { type PaneProps, PlayPane, ValuesPane } from "./panes";

const PANES = { values: ValuesPane, formula: FormulaPane, play: PlayPane, program: ProgramPane };

function ProgramPane({ rules, state, onFault }: PaneProps): VNode {
  return <Program game={{ rules, player: state.player }} onFault={onFault} />;
}

export function RulesView({ about, state, update }: ViewProps<RulesState>): VNode {
  const [fault, setFault] = useState<Problem>();
  // An example changes rules, start and range together, so its pane starts afresh and does not wait for typing.
  const [opened, setOpened] = useState(0);
  const example = about.examples.find(({ rules }) => rules === state.rules);
  const open = (name: string): void => {
    const chosen = about.examples.find((each) => each.name === name);
    if (!chosen) return;
    const { rules, at, from, to } = chosen;
    update({ rules, at, from, to, player: 0, played: [], tab: !to && state.tab === "values" ? "play" : state.tab });
    setOpened(opened + 1);
  };
  const menu = about.examples.map(({ name, title }): [string, string] => [name, title]);

  return (
    <>
      <Heading title="Your own game">
        Write <code>moves(position)</code> in Python, yielding each position that a move can reach. grundy compiles it
        and solves it as you type.
      </Heading>
      <div class="halves">
        <section class="card stack">
          <Select
            label="Example"
            value={example?.name ?? ""}
            options={example ? menu : [["", "Your own rules"], ...menu]}
            onChange={open}
          />
          <Editor text={state.rules} problem={fault} onChange={(rules) => update({ rules, played: [] })} />
          <p class="caption">Tab indents. To leave the editor, press Escape and then Tab.</p>
        </section>
        <section class="card stack">
          <Choice<RulesState["tab"]>
            label="Show"
            value={state.tab}
            options={[
              ["values", "Values"],
              ["formula", "Formula"],
              ["play", "Play"],
              ["program", "Program"],
            ]}
            onChange={(tab) => update({ tab })}
          />
          <SettledPane key={opened} state={state} update={update} onFault={setFault} />
        </section>
      </div>
    </>
  );
}

function SettledPane({ state, update, onFault }: Omit<PaneProps, "rules">): VNode {
  const rules = useSettled(state.rules, 500);
  const Pane = PANES[state.tab];
  return (
    <div aria-busy={rules !== state.rules}>
      <Pane rules={rules} state={state} update={update} onFault={rules === state.rules ? onFault : ignore} />
    </div>
  );
}

/** A fault in text that has since been edited would be underlined in the wrong place. */
function ignore(): void {}
