import type { VNode } from "preact";

import type { Language, Rule, WordedClues } from "../../api/types";
import { useQuery } from "../../api/use-query";
import { CopyButton } from "../../ui/controls";
import { Notes, withCode } from "../../ui/feedback";
import { capitalised } from "../../ui/text";
import { LanguageChoice, useLanguage } from "../program";
import { OptionalRange, type PaneProps, PlayerField, RulesActivity } from "./fields";
import { rangeOf } from "./use-fit";

const HEADINGS: Record<Rule["about"], string> = {
  second_wins: "Who wins",
  grundy: "The Grundy values",
  score: "The score",
};

/** The code under its sentence, which says where it holds. */
function withBounds(rule: Rule, language: Language): string {
  // A backslash at the end of a C++ comment would swallow the next line, so each ends in a stop.
  const comment = (line: string): string =>
    `${language === "cpp" ? "//" : "#"} ${line.replace(/\s+/g, " ").replace(/\.?$/, ".")}\n`;
  return [rule.text, capitalised(`${rule.status} ${rule.evidence}`)].map(comment).join("") + rule[language];
}

export function FormulaPane(props: PaneProps & { isExample: boolean }): VNode {
  const { state, store, fit, isExample } = props;
  const range = state.bounded ? rangeOf(state) : null;
  const query = useQuery("guess", { rules: state.rules, player: state.player, ...range });
  const [language, setLanguage] = useLanguage();
  const guess = query.fresh;
  // A guess tries numbers and tuples of them, and takes an error at one for a sign that it is no position.
  const isOtherShape = query.problem?.kind === "invalid" && !range && fit.at !== null && !fit.range && !fit.samples;
  const fault = guess?.rules.length === 0 && !range && !isExample ? fit.fault : null;
  return (
    <div class="stack" aria-busy={query.busy}>
      <OptionalRange {...props} />
      <PlayerField {...props} label="The formula is with this side to move" />
      <RulesActivity query={{ ...query, problem: isOtherShape ? undefined : (fault ?? query.problem) }} fit={fit} />
      {isOtherShape && (
        <p class="empty">
          No formula is offered for positions of this shape, such as <code>{fit.at}</code>. To have one sought, define{" "}
          <code>sample(size)</code> to make up positions.
        </p>
      )}
      {guess?.rules.map((rule) => (
        <section key={rule.about} class="formula">
          <h2>{HEADINGS[rule.about]}</h2>
          <p>{withCode(rule.text)}</p>
          <p class="muted">
            <span class={`tag ${rule.status === "proved" ? "win" : "draw"}`}>{rule.status}</span> {rule.evidence}
          </p>
          <div class="options">
            <LanguageChoice value={language} onChange={setLanguage} />
            <div class="tools">
              {rule.about !== "score" && !state.claim.trim() && (
                <button onClick={() => store.update({ claim: rule.python, tab: "proof" })}>Use as a claim</button>
              )}
              <CopyButton label="Copy code" text={() => withBounds(rule, language)} />
            </div>
          </div>
          <pre tabIndex={0}>{rule[language]}</pre>
        </section>
      ))}
      {guess?.clues && !fault && <NoFormula clues={guess.clues} />}
      {guess && !fault && <Notes notes={guess.notes} />}
    </div>
  );
}

function NoFormula({ clues }: { clues: WordedClues }): VNode {
  return (
    <section class="formula">
      <h2>No formula fits</h2>
      <p class="muted">{clues.headline}</p>
      {clues.lists.map(([name, terms]) => (
        <div key={name} class="field">
          <span>{capitalised(name)}</span>
          <pre class="terms">{terms}</pre>
        </div>
      ))}
      {clues.oeis && <CopyButton label="Copy terms for the OEIS" text={() => clues.oeis} />}
    </section>
  );
}
