// Choosing the file in the editor: an example, a draft, or one from the disk.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { problem } from "../../api/client";
import type { Example, Problem } from "../../api/types";
import type { RulesState } from "../../state";
import { FIRST_NAME, isBehind } from "../../store/files";
import type { ViewProps, Workspace } from "../../store/workspace";
import { Select } from "../../ui/controls";
import { Docked } from "../../ui/dock";
import { absorbDoubleClick } from "../../ui/double-click";
import { download } from "../../ui/download";
import { ProblemBox } from "../../ui/feedback";
import { Icon } from "../../ui/icons";
import { counted } from "../../ui/text";

const STARTER = `from grundy import move


def moves(n):
    for take in (1, 2):
        if take <= n:
            yield move(n - take, name=f"take {take}")
`;
const MOST_BYTES = 1 << 20;
const STORAGE_PROBLEMS = {
  full: problem(
    "limit",
    "the browser's storage is full, so this draft is not saved",
    "download it, or delete another draft",
  ),
  refused: problem(
    "limit",
    "the browser refuses storage, so drafts last only as long as this tab",
    "download what you want to keep",
  ),
};

/** Unlike `file.text()`, it heeds the mark at the start of UTF-16. */
function textOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise(
    (resolve) => (reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : "\0")),
  );
}

export type FilesProps = ViewProps<RulesState> & { workspace: Workspace };

export function exampleOf({ about, state }: ViewProps<RulesState>): Example | undefined {
  return about.examples.find(({ rules }) => rules === state.rules);
}

export function Files(props: FilesProps): VNode {
  const { about, state, store, workspace } = props;
  const { drafts } = workspace;
  const [refusal, setRefusal] = useState<Problem>();
  const picker = useRef<HTMLInputElement>(null);
  const example = state.name === null ? exampleOf(props) : undefined;

  const open = (what: string, keys: Partial<RulesState>): void => {
    absorbDoubleClick();
    setRefusal(undefined);
    store.replace(what, workspace.blank("rules", { tab: state.tab, marks: state.marks, ...keys }));
  };
  const openExample = (name: string): void => {
    const chosen = about.examples.find((each) => each.name === name);
    if (!chosen) return;
    const { rules, at, from, to } = chosen;
    open("opening the example", { rules, at, from, to, tab: !to && state.tab === "values" ? "play" : state.tab });
  };
  const openDraft = (file: string): void => {
    const draft = drafts.get(file);
    if (draft) open("opening the draft", { ...draft.state, file, name: draft.name });
  };
  const create = (name: string, rules: string): void =>
    open("the new draft", { rules, at: "", from: "", to: "", name: drafts.freeName(name) });
  const upload = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const text = file.size > MOST_BYTES ? undefined : await textOf(file);
    input.value = "";
    if (text === undefined) setRefusal(problem("limit", `\`${file.name}\` is larger than a rule file may be`));
    else if (/[\0\ufffd]/.test(text))
      setRefusal(problem("invalid", `\`${file.name}\` cannot be read as UTF-8 text`, "save it as UTF-8"));
    else create(file.name.replace(/\.py$/, ""), text);
  };
  const remove = (): void => {
    if (!isBehind(drafts, state)) return open("deleting the draft", { deleted: state.file });
    openDraft(state.file);
    setRefusal(
      problem("invalid", "another tab has changed this draft, so it was not deleted", "this is how it is now"),
    );
  };

  const menu = about.examples.map(({ name, title }): [string, string] => [name, title]);
  const listed = drafts.list();
  const unreadable = listed.filter(([, draft]) => !draft).length;
  return (
    <>
      <div class="tools">
        <Select
          label="Example"
          value={example?.name ?? ""}
          options={example ? menu : [["", "Choose one"], ...menu]}
          onChange={openExample}
        />
        <div class="tools at-end">
          <button onClick={() => create(FIRST_NAME, STARTER)}>
            <Icon name="plus" /> New
          </button>
          <button onClick={() => picker.current?.click()}>Open file</button>
          <input
            ref={picker}
            type="file"
            accept=".py,text/plain"
            hidden
            onChange={(event) => void upload(event.currentTarget)}
          />
        </div>
      </div>
      {listed.length > 0 && (
        <div class="chips scrolls" role="group" aria-label="Your drafts">
          <small>Your drafts</small>
          {listed.map(
            ([file, draft]) =>
              draft && (
                <button
                  key={file}
                  class="pill"
                  aria-pressed={file === state.file}
                  onClick={() => (file !== state.file || isBehind(drafts, state)) && openDraft(file)}
                >
                  {draft.name}
                </button>
              ),
          )}
          {unreadable > 0 && (
            <small>Left alone: {counted(unreadable, "draft")} from a newer release, or damaged.</small>
          )}
        </div>
      )}
      <div class="tools">
        <NameField key={state.file} name={state.name} onName={(name) => store.update({ name })} />
        <button onClick={() => download(`${state.name ?? example?.name ?? "game"}.py`, state.rules)}>
          <Icon name="download" /> Download
        </button>
        <button disabled={state.name === null} onClick={remove}>
          <Icon name="bin" /> Delete
        </button>
      </div>
      {refusal && <ProblemBox problem={refusal} />}
      {drafts.failure && (
        <Docked>
          <ProblemBox problem={STORAGE_PROBLEMS[drafts.failure]} />
        </Docked>
      )}
    </>
  );
}

interface NameProps {
  name: string | null;
  onName: (name: string) => void;
}

/** A draft keeps its last name while the field is empty. */
function NameField({ name, onName }: NameProps): VNode {
  const [typed, setTyped] = useState<string>();
  const type = (text: string): void => {
    setTyped(text);
    if (text.trim()) onName(text.trim());
  };
  return (
    <label class="field grows">
      <span>Draft name</span>
      <input
        type="text"
        maxLength={80}
        value={typed ?? name ?? ""}
        placeholder="none until you edit"
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
