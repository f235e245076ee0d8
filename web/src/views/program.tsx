// A game as a program for its judge.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Export, Language, Requests } from "../api/types";
import { reworded, useQuery } from "../api/use-query";
import { usePreference } from "../store/preference";
import { Choice, CopyButton } from "../ui/controls";
import { download } from "../ui/download";
import { Activity, Notes } from "../ui/feedback";
import { Icon } from "../ui/icons";
import { counted } from "../ui/text";
import { useUnderline } from "./rules/underline";

const BASES: Record<Export["basis"], string> = {
  exact: "It needs no guess.",
  proved: "It uses a rule that is proved.",
  fits: "It uses a rule that is not proved.",
};

const NO_READER = {
  message: "these rules do not say how to read the judge's input",
  hint: "define `read(words)` to yield each case's start, as the example Benches does",
};

export function useLanguage(): [Language, (language: Language) => void] {
  const [language = "python", choose] = usePreference<Language>("grundy-language", ["python", "cpp"]);
  return [language, choose];
}

export function LanguageChoice({ value, onChange }: { value: Language; onChange: (to: Language) => void }): VNode {
  const options: [Language, string][] = [
    ["python", "Python"],
    ["cpp", "C++"],
  ];
  return <Choice<Language> label="Language" value={value} options={options} onChange={onChange} />;
}

export function Program({ game }: { game: Omit<Requests["export"], "lang"> }): VNode {
  const [lang, setLang] = useLanguage();
  const query = reworded(
    useQuery("export", { ...game, lang }),
    ({ message }) => message.includes("does not define `read`") && NO_READER,
  );
  useUnderline(query.problem);
  const program = query.fresh;
  return (
    <div class="stack formula" aria-busy={query.busy}>
      <div class="options">
        <LanguageChoice value={lang} onChange={setLang} />
        {program && (
          <div class="tools">
            <CopyButton label="Copy program" text={() => program.source} />
            <button onClick={() => download(lang === "cpp" ? "main.cpp" : "main.py", program.source)}>
              <Icon name="download" /> Download program
            </button>
          </div>
        )}
      </div>
      <Activity query={query} />
      {program && (
        <>
          <p class="muted">
            <span class={`tag ${program.basis === "fits" ? "draw" : "win"}`}>{program.basis}</span>{" "}
            {BASES[program.basis]}{" "}
            {program.checked > 0 ? `Checked on ${counted(program.checked, "input")}.` : "It was not checked."}
          </p>
          <Notes notes={program.notes} />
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
