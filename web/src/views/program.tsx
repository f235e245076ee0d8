// A game as a program for its judge.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Export, Language, Problem, Requests } from "../api/types";
import { useQuery } from "../api/use-query";
import { Choice, CopyButton } from "../ui/controls";
import { Activity } from "../ui/feedback";
import { counted } from "../ui/text";
import { useFault } from "./rules/panes";

const BASES: Record<Export["basis"], string> = {
  exact: "It needs no guess.",
  proved: "It uses a rule that is proved.",
  fits: "It uses a rule that is not proved.",
};

export function LanguageChoice({ value, onChange }: { value: Language; onChange: (to: Language) => void }): VNode {
  const options: [Language, string][] = [
    ["python", "Python"],
    ["cpp", "C++"],
  ];
  return <Choice<Language> label="Language" value={value} options={options} onChange={onChange} />;
}

interface ProgramProps {
  game: Omit<Requests["export"], "lang">;
  onFault?: (problem: Problem | undefined) => void;
}

export function Program({ game, onFault = ignore }: ProgramProps): VNode {
  const [lang, setLang] = useState<Language>("python");
  const query = useQuery("export", { ...game, lang });
  useFault(query, onFault);
  const program = query.fresh;
  return (
    <div class="stack formula" aria-busy={query.busy}>
      <div class="options">
        <LanguageChoice value={lang} onChange={setLang} />
        {program && <CopyButton label="Copy program" text={() => program.source} />}
      </div>
      <Activity query={query} />
      {program && (
        <>
          <p class="muted">
            <span class={`tag ${program.basis === "fits" ? "draw" : "win"}`}>{program.basis}</span>{" "}
            {BASES[program.basis]} Checked on {counted(program.checked, "input")}. {program.notes.join(" ")}
          </p>
          <pre class="terms" tabIndex={0}>
            {program.source}
          </pre>
        </>
      )}
    </div>
  );
}

/** For a built-in game. Nothing is asked until it is opened. */
export function ProgramCard({ game }: { game: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>A program for the judge</summary>
      {isOpen && <Program game={{ game }} />}
    </details>
  );
}

function ignore(): void {}
