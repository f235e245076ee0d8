import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";

import type { Problem } from "../../api/types";

const SETUP = [
  lintGutter(),
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  pythonLanguage,
  syntaxHighlighting(classHighlighter),
  keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
  EditorView.lineWrapping,
];

function diagnosticsOf(text: Text, problem: Problem | undefined): Diagnostic[] {
  if (!problem?.place) return [];
  const { line: number, column, length } = problem.place;
  const line = text.line(Math.min(number, text.lines));
  // The engine counts characters, and the editor UTF-16 units.
  const offset = (characters: number): number => line.from + [...line.text].slice(0, characters).join("").length;
  const message = [problem.message, problem.hint].filter(Boolean).join("\n");
  return [{ from: offset(column - 1), to: offset(column - 1 + length), severity: "error", message }];
}

/** Each file's last state, so that its undo history lasts as long as the page. */
const KEPT = new Map<string, EditorState>();

interface EditorProps {
  label: string;
  example?: string;
  file: string;
  text: string;
  /** A fault in exactly this text, to underline. */
  problem: Problem | undefined;
  onChange: (text: string) => void;
}

export function Editor({ label, example = "", file, text, problem, onChange }: EditorProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const key = `${label} ${file}`;
  const latest = useRef({ key, text, onChange });
  const shownKey = useRef(key);
  latest.current = { key, text, onChange };

  const newestState = useCallback((): EditorState => {
    const { key, text: doc } = latest.current;
    const kept = KEPT.get(key);
    if (kept?.doc.eq(kept.toText(doc))) return kept;
    const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    return EditorState.create({ doc, extensions: [SETUP, named, example ? placeholder(example) : []] });
  }, [label, example]);

  useLayoutEffect(() => {
    const dispatchTransactions = (transactions: readonly Transaction[], editor: EditorView): void => {
      editor.update(transactions);
      KEPT.set(shownKey.current, editor.state);
      if (transactions.some(({ docChanged }) => docChanged)) latest.current.onChange(editor.state.doc.toString());
    };
    const editor = new EditorView({ state: newestState(), parent: host.current ?? undefined, dispatchTransactions });
    view.current = editor;
    return () => editor.destroy();
  }, [newestState]);

  // A draft that splits off from another tab's has a new key and the same text, and typing in it goes on.
  useLayoutEffect(() => {
    const editor = view.current;
    const isOtherFile = shownKey.current !== key && !editor?.hasFocus;
    shownKey.current = key;
    if (editor && (isOtherFile || !editor.state.doc.eq(editor.state.toText(text)))) editor.setState(newestState());
  }, [text, key, newestState]);

  useLayoutEffect(() => {
    view.current?.dispatch(setDiagnostics(view.current.state, diagnosticsOf(view.current.state.doc, problem)));
  }, [problem, key]);

  return <div class={`editor ${example ? "small" : ""}`} ref={host} />;
}
