// The value of the start as a canonical form, and a calculator of such values.
import type { VNode } from "preact";

import type { OutcomeClass, Valued } from "../../api/types";
import { useQuery } from "../../api/use-query";
import { ThermographPlot } from "../../plot/thermograph";
import { TextField } from "../../ui/controls";
import { Activity } from "../../ui/feedback";
import { type PaneProps, RulesActivity, StartField } from "./fields";

const LONGEST_SHOWN = 5000;

export function FormPane(props: PaneProps): VNode {
  const { state, store, fit } = props;
  const { rules, at, expression } = state;
  const value = useQuery("value", { rules, at, explain: true });
  const calculated = useQuery("calc", expression.trim() ? { expression } : null);
  return (
    <div class="stack" aria-busy={value.busy || calculated.busy}>
      <div class="tools">
        <StartField {...props} failed={value.problem?.kind === "invalid"} />
      </div>
      <RulesActivity query={value} fit={fit} text={at} />
      {value.fresh && <Form valued={value.fresh} sides={fit.sides} />}
      <div class="formula">
        <TextField
          label="Calculate with values"
          example="{2|-1/2} + ^*"
          value={expression}
          onChange={(typed) => store.type({ expression: typed })}
        />
        <Activity query={calculated} text={expression} />
      </div>
      {calculated.fresh && <Form valued={calculated.fresh} sides={null} />}
    </div>
  );
}

function Form({ valued, sides }: { valued: Valued; sides: [string, string] | null }): VNode {
  const [left, right] = ["Left", "Right"].map((side, index) => (sides ? `${sides[index]} (${side})` : side));
  const outcomes: Record<OutcomeClass, string> = {
    L: `${left} wins, whoever starts.`,
    R: `${right} wins, whoever starts.`,
    N: "Whoever starts wins.",
    P: "Whoever starts loses.",
  };
  const figures = {
    Mean: valued.mean,
    Temperature: valued.temperature,
    "Left stop": valued.left_stop,
    "Right stop": valued.right_stop,
  };
  const isShort = valued.value !== null && valued.value.length <= LONGEST_SHOWN;
  return (
    <section class="formula form">
      <h2>{outcomes[valued.outcome]}</h2>
      <pre class="terms" tabIndex={0}>
        {isShort ? valued.value : "The canonical form is too long to show."}
      </pre>
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <ThermographPlot graph={valued.thermograph} />
      {valued.explanation && (
        <details>
          <summary>Why</summary>
          <pre tabIndex={0}>{valued.explanation}</pre>
        </details>
      )}
    </section>
  );
}
