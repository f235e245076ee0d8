// Keeps a tab's timelines across a reload. Drafts and the address are kept apart from this, so it may fail quietly.
import { checked, type States, type View, VIEWS } from "../state";
import { mapped, shortened, type Timeline } from "./timeline";

const KEY = "grundy-tab-2";
/** Where release 0.1.0 kept each view's state. */
const RELEASED_KEY = "grundy-draft-1";
/** The fewer are tried if the more do not fit. */
const STEPS_KEPT = [30, 0];

export type Timelines = { [V in View]: Timeline<States[V]> };

export interface Session {
  /** Marks the entries of the browser's history that this session made. */
  id: string;
  timelines: Timelines;
}

function eachView(make: <V extends View>(view: V) => Timeline<States[V]>): Timelines {
  return Object.fromEntries(VIEWS.map((view) => [view, make(view)])) as Timelines;
}

export function saveSession({ id, timelines }: Session): void {
  for (const count of STEPS_KEPT) {
    try {
      // An older copy must not outlive a failure, or a reload would go back to it.
      sessionStorage.removeItem(KEY);
      const kept = eachView((view) => shortened(timelines[view], count));
      return sessionStorage.setItem(KEY, JSON.stringify({ id, timelines: kept }));
    } catch {
      continue;
    }
  }
}

export function loadSession(defaults: States): Session | undefined {
  try {
    const { id, timelines } = JSON.parse(sessionStorage.getItem(KEY) ?? "") as Session;
    const whole = <V extends View>(view: V): Timeline<States[V]> =>
      mapped(timelines[view], (state) => ({ ...defaults[view], ...state, ...checked(view, state) }));
    return { id, timelines: eachView(whole) };
  } catch {
    return undefined;
  }
}

/** The states of a tab that was open when the program was upgraded. */
export function releasedStates(): [View, Partial<States[View]>][] {
  try {
    const { states } = JSON.parse(sessionStorage.getItem(RELEASED_KEY) ?? "") as { states: States };
    return VIEWS.map((view) => [view, checked(view, states[view])]);
  } catch {
    return [];
  }
}
