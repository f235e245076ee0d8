import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Language, Rule, WordedClues } from "../../api/types";
import { useQuery } from "../../api/use-query";
import { CopyButton, Switch } from "../../ui/controls";
import { Activity } from "../../ui/feedback";
import { capitalised } from "../../ui/text";
import { LanguageChoice } from "../program";
import { type PaneProps, RangeFields, useFault, useRange } from "./panes";

const HEADINGS: Record<Rule["about"], string> = {
  second_wins: "Who wins",
  grundy: "The Grundy values",
  score: "The score",
};

export function FormulaPane({ rules, state, update, onFault }: PaneProps): VNode {
  const { range, isTyping } = useRange(state);
  const query = useQuery("guess", { rules, player: state.player, ...(state.bounded && range) });
  const [language, setLanguage] = useState<Language>("python");
  useFault(query, onFault);
  const guess = query.fresh;
  return (
    <div class="stack" aria-busy={query.busy || isTyping}>
      <Switch label="Look only within a range" value={state.bounded} onChange={(bounded) => update({ bounded })} />
      {state.bounded && <RangeFields state={state} update={update} />}
      <Activity query={query} />
      {guess?.rules.map((rule) => (
        <Formula key={rule.about} rule={rule} language={language} onLanguage={setLanguage} />
      ))}
      {guess?.clues && <NoFormula clues={guess.clues} />}
      {guess?.notes.map((note) => (
        <p key={note} class="muted">
          {capitalised(note)}
        </p>
      ))}
    </div>
  );
}

interface FormulaProps {
  rule: Rule;
  language: Language;
  onLanguage: (language: Language) => void;
}

function Formula({ rule, language, onLanguage }: FormulaProps): VNode {
  return (
    <section class="formula">
      <h2>{HEADINGS[rule.about]}</h2>
      <p>{rule.text}</p>
      <p class="muted">
        <span class={`tag ${rule.status === "proved" ? "win" : "draw"}`}>{rule.status}</span> {rule.evidence}
      </p>
      <div class="options">
        <LanguageChoice value={language} onChange={onLanguage} />
        <CopyButton label="Copy code" text={() => rule[language]} />
      </div>
      <pre tabIndex={0}>{rule[language]}</pre>
    </section>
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
