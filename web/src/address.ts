// Keeps the views' states, and keeps the address in step with the one on show.
import { readLink, writeLink } from "./link";
import { checked, isView, type States, type View } from "./state";

const DRAFT_KEY = "grundy-draft-1";
/** Browsers refuse to rewrite the address many times a second. */
const REWRITE_DELAY = 300;

export class Address {
  view: View | null = null;
  trouble: string | undefined;
  states: States;
  /** Counts the links followed, as a view starts afresh after each. */
  visits = 0;
  onChange: () => void = () => {};
  private timer: number | undefined;

  constructor(private readonly defaults: States) {
    this.states = defaults;
    this.follow(this.restoreDraft() === location.hash);
    addEventListener("hashchange", () => this.follow(false));
  }

  update<V extends View>(view: V, change: Partial<States[V]>): void {
    this.states = { ...this.states, [view]: { ...this.states[view], ...change } };
    this.saveDraft();
    clearTimeout(this.timer);
    const hash = location.hash;
    this.timer = setTimeout(() => location.hash === hash && this.rewrite(), REWRITE_DELAY);
    this.onChange();
  }

  /** Brings the address up to date, and returns it. */
  rewrite(): string {
    clearTimeout(this.timer);
    if (this.view) history.replaceState(null, "", writeLink(this.view, this.states[this.view]));
    this.saveDraft();
    return location.href;
  }

  /** On a reload, the draft may hold keystrokes that the address has not caught up with. */
  private follow(draftIsNewer: boolean): void {
    const { view, state, trouble } = readLink(location.hash);
    if (view && state && !draftIsNewer) this.states = { ...this.states, [view]: { ...this.defaults[view], ...state } };
    [this.view, this.trouble] = [view, trouble];
    this.visits++;
    this.rewrite();
    this.onChange();
  }

  private saveDraft(): void {
    try {
      sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ hash: location.hash, states: this.states }));
    } catch {
      // Where storage is off or full, the address alone holds the state.
    }
  }

  /** Takes the states that this tab had before a reload, and returns the address that it had then. */
  private restoreDraft(): string | undefined {
    try {
      const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? "") as { hash: string; states: States };
      for (const view of Object.keys(draft.states).filter(isView)) {
        this.states = { ...this.states, [view]: { ...this.defaults[view], ...checked(view, draft.states[view]) } };
      }
      const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
      return arrival?.type === "reload" ? draft.hash : undefined;
    } catch {
      return undefined;
    }
  }
}
