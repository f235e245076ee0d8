import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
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

interface EditorProps {
  label: string;
  example?: string;
  /** Another file gets an undo history of its own. */
  file?: string;
  text: string;
  /** A fault in exactly this text, to underline. */
  problem: Problem | undefined;
  onChange: (text: string) => void;
}

export function Editor({ label, example = "", file, text, problem, onChange }: EditorProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const shownFile = useRef(file);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  const stateFor = useCallback(
    (doc: string) => {
      const listener = EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || state.doc.eq(state.toText(latest.current.text))) return;
        latest.current.text = state.doc.toString();
        latest.current.onChange(latest.current.text);
      });
      const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
      return EditorState.create({ doc, extensions: [SETUP, listener, named, example ? placeholder(example) : []] });
    },
    [label, example],
  );

  useLayoutEffect(() => {
    const editor = (view.current = new EditorView({
      state: stateFor(latest.current.text),
      parent: host.current ?? undefined,
    }));
    return () => editor.destroy();
  }, [stateFor]);

  // A draft that splits off from another tab's has a new key and the same text, and typing in it goes on.
  useLayoutEffect(() => {
    const editor = view.current;
    const isOtherFile = shownFile.current !== file && !editor?.hasFocus;
    shownFile.current = file;
    if (editor && (isOtherFile || !editor.state.doc.eq(editor.state.toText(text)))) editor.setState(stateFor(text));
  }, [text, file, stateFor]);

  useLayoutEffect(() => {
    view.current?.dispatch(setDiagnostics(view.current.state, diagnosticsOf(view.current.state.doc, problem)));
  }, [problem]);

  return <div class={`editor ${example ? "small" : ""}`} ref={host} />;
}
