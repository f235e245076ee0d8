// Keeps the address in step with the view on show. Only an address that this tab did not write brings a state in.
import { readLink, writeLink } from "../link";
import { checked, type View } from "../state";
import type { Workspace } from "./workspace";

/** Browsers refuse to rewrite the address many times a second. */
const REWRITE_DELAY = 300;

/** On each entry of the browser's history that has been shown. Later entries have higher numbers. */
interface Stamp {
  session: string;
  entry: number;
}

export class Address {
  view: View | null = null;
  trouble: string | undefined;
  onChange: () => void = () => {};
  private entry = 0;
  private timer: number | undefined;

  constructor(private readonly workspace: Workspace) {
    workspace.onChange = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.rewrite(), REWRITE_DELAY);
      this.onChange();
    };
    this.follow(false);
    addEventListener("popstate", () => this.follow(true));
    addEventListener("pagehide", () => workspace.save());
    // A page that the browser kept asleep may be older than one that was loaded in this tab since.
    addEventListener("pageshow", ({ persisted }) => persisted && workspace.restore() && this.follow(false));
  }

  /** Brings the address up to date, and returns it. */
  rewrite(): string {
    clearTimeout(this.timer);
    const { view, entry, workspace } = this;
    const link = view ? writeLink(view, checked(view, workspace.state(view))) : undefined;
    history.replaceState({ session: workspace.id, entry } satisfies Stamp, "", link);
    return location.href;
  }

  private follow(hasMoved: boolean): void {
    const { view, state, trouble } = readLink(location.hash);
    const stamp = history.state as Stamp | null;
    const isKnown = stamp?.session === this.workspace.id;
    [this.view, this.trouble, this.entry] = [
      view,
      trouble,
      isKnown ? stamp.entry : Math.max(Date.now(), this.entry + 1),
    ];
    if (isKnown && hasMoved) this.workspace.travel(this.entry);
    if (!isKnown && view && state) this.workspace.arrive(view, state, this.entry);
    this.rewrite();
    this.onChange();
  }
}
