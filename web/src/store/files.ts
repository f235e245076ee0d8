// How the open rule file and its draft follow each other. Written text is only ever replaced by its own editor.
import { newId, type RulesState } from "../state";
import type { Drafts } from "./drafts";

export const FIRST_NAME = "My game";

function hasSameText(one: Partial<RulesState>, other: Partial<RulesState>): boolean {
  return one.rules === other.rules && (one.claim ?? "") === (other.claim ?? "");
}

/**
 * Saves `after`, and gives it as it was saved. A first edit makes it a draft, and an edit to a draft that another tab
 * has changed makes a second one.
 */
export function saved(drafts: Drafts, before: RulesState, after: RulesState): RulesState {
  const isSameFile = before.file === after.file;
  const isEdited = isSameFile && !hasSameText(before, after);
  const isRenamed = isSameFile && before.name !== after.name;
  if (after.name === null && !isEdited) return after;
  const stored = drafts.get(after.file);
  let state = { ...after, name: (!isRenamed && stored?.name) || (after.name ?? drafts.freeName(FIRST_NAME)) };
  if (drafts.isForeign(after.file) || (stored && isSameFile && !hasSameText(stored.state, before))) {
    if (!isEdited && !isRenamed) return after;
    state = { ...state, file: newId(), name: drafts.freeName(isRenamed ? state.name : `${state.name}, second tab`) };
  }
  drafts.put(state.file, state.name, state);
  return state;
}

/** A state that undo or redo has reached, with the newest text of its file. */
export function revived(drafts: Drafts, reached: RulesState, present: RulesState): RulesState {
  if (reached.file === present.file) {
    const { rules, claim, name, from, to, ownRange, bounded, expression, tab } = present;
    return { ...reached, rules, claim, name, from, to, ownRange, bounded, expression, tab };
  }
  const draft = drafts.get(reached.file);
  if (!draft) return reached;
  return { ...reached, name: draft.name, rules: draft.state.rules ?? "", claim: draft.state.claim ?? "" };
}
