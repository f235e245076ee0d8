// How the open rule file and its draft follow each other. Written text is only ever replaced by its own editor.
import { checked, newId, type RulesState } from "../state";
import type { Drafts } from "./drafts";

export const FIRST_NAME = "My game";
/** These only say what is looked at. */
const NO_WORK = ["tab", "marks"];

function holdsSameWork(one: Partial<RulesState>, other: RulesState): boolean {
  const isSame = ([key, value]: [string, unknown]): boolean =>
    NO_WORK.includes(key) || JSON.stringify(value) === JSON.stringify(other[key as keyof RulesState]);
  return Object.entries(checked("rules", one)).every(isSame);
}

/** Whether another tab has changed the draft since this one last saved it. */
export function isBehind(drafts: Drafts, state: RulesState): boolean {
  const stored = drafts.get(state.file);
  return stored ? !holdsSameWork(stored.state, state) : drafts.isForeign(state.file);
}

/**
 * Saves `after`, and gives it as it was saved. A first edit makes it a draft, and a change to a draft that another tab
 * has changed makes a second one.
 */
export function saved(drafts: Drafts, before: RulesState, after: RulesState): RulesState {
  if (before.file !== after.file) {
    if (after.deleted === before.file && !isBehind(drafts, before)) drafts.remove(before.file);
    if (after.name !== null) drafts.put(after.file, after.name, after);
    return after;
  }
  const [stored, isRenamed] = [drafts.get(after.file), before.name !== after.name];
  if (after.name === null && before.rules === after.rules && before.claim === after.claim) return after;
  const hasDiverged = isBehind(drafts, before) && isBehind(drafts, after);
  if ((hasDiverged || !stored) && !isRenamed && holdsSameWork(before, after)) return after;
  const name = (!isRenamed && stored?.name) || (after.name ?? drafts.freeName(FIRST_NAME));
  const state = { ...after, name };
  if (hasDiverged) [state.file, state.name] = [newId(), drafts.freeName(isRenamed ? name : `${name}, second tab`)];
  drafts.put(state.file, state.name, state);
  return state;
}

/** A state that undo or redo has reached. Its file's text stays the newest, and another draft is as it was last saved. */
export function revived(drafts: Drafts, reached: RulesState, present: RulesState): RulesState {
  if (reached.file === present.file) {
    const { rules, claim, name, from, to, ownRange, otherRange, bounded, expression, tab } = present;
    return { ...reached, rules, claim, name, from, to, ownRange, otherRange, bounded, expression, tab };
  }
  const draft = drafts.get(reached.file);
  return draft ? { ...reached, ...draft.state, name: draft.name } : reached;
}
