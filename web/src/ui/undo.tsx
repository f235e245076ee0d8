import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Store } from "../store/workspace";
import { Icon } from "./icons";

export type Undoable = Pick<Store<unknown>, "undoes" | "redoes" | "undo" | "redo">;

/** Two buttons, and their usual keys wherever no field has a use for those. */
export function UndoRedo({ undoes, redoes, undo, redo }: Undoable): VNode {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
      const isInField = (event.target as Element).closest("textarea, dialog, .editor, .field input");
      if (isInField || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [undo, redo]);
  return (
    <>
      <button disabled={!undoes} title={undoes && `Undo ${undoes}`} onClick={undo}>
        <Icon name="undo" /> Undo
      </button>
      <button disabled={!redoes} title={redoes && `Redo ${redoes}`} onClick={redo}>
        <Icon name="redo" /> Redo
      </button>
    </>
  );
}
