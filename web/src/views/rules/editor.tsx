import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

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
  EditorView.contentAttributes.of({ "aria-label": "Rules" }),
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

interface EditorProps {
  text: string;
  /** A fault in exactly this text, to underline. */
  problem: Problem | undefined;
  onChange: (text: string) => void;
}

export function Editor({ text, problem, onChange }: EditorProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged || state.doc.eq(state.toText(latest.current.text))) return;
      latest.current.text = state.doc.toString();
      latest.current.onChange(latest.current.text);
    });
    const parent = host.current ?? undefined;
    const editor = (view.current = new EditorView({ doc: latest.current.text, extensions: [SETUP, listener], parent }));
    return () => editor.destroy();
  }, []);

  // An example comes in as an edit, so that undo brings back what it replaced.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.eq(editor.state.toText(text))) return;
    const changes = { from: 0, to: editor.state.doc.length, insert: text };
    editor.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }, [text]);

  useLayoutEffect(() => {
    view.current?.dispatch(setDiagnostics(view.current.state, diagnosticsOf(view.current.state.doc, problem)));
  }, [problem]);

  return <div class="editor" ref={host} />;
}
