// The one model of the page's state: a timeline for each view, and the drafts. Every change goes through `commit`.
import type { About } from "../api/types";
import { checked, defaultStates, newId, type RulesState, type States, type View, VIEWS } from "../state";
import { Drafts } from "./drafts";
import { FIRST_NAME, revived, saved } from "./files";
import { loadSession, releasedStates, saveSession, type Timelines } from "./session";
import { advanced, mapped, moved, startedAt, type Timeline } from "./timeline";

/** How long after a key the page waits before it computes. */
const TYPING_PAUSE = 400;

/** What a view may do to its own state. */
export interface Store<State> {
  /** A change that loses nothing, and so is no step for undo. */
  update: (change: Partial<State>) => void;
  /** A change that can be undone. `what` can follow "Undo". */
  replace: (what: string, change: Partial<State>) => void;
  /** A keystroke. With `what`, a run of them can be undone as one. */
  type: (change: Partial<State>, what?: string) => void;
  /** What undo and redo would change, if anything. */
  undoes: string | undefined;
  redoes: string | undefined;
  undo: () => void;
  redo: () => void;
  /** Undoes something from before the timeline began, such as a move that a link brought. */
  rewind: (what: string, change: Partial<State>) => void;
}

export interface ViewProps<State> {
  about: About;
  state: State;
  store: Store<State>;
}

export class Workspace {
  id = newId();
  isTyping = false;
  onChange: () => void = () => {};
  readonly drafts = new Drafts(() => this.onChange());
  private timelines: Timelines;
  private readonly defaults: States;
  /** The step that further keystrokes join. */
  private typed: string | undefined;
  private timer: number | undefined;

  constructor(private readonly about: About) {
    const { board, soldiers, heaps, rules } = (this.defaults = defaultStates(about));
    this.timelines = {
      board: startedAt(board),
      soldiers: startedAt(soldiers),
      heaps: startedAt(heaps),
      rules: startedAt(rules),
    };
    if (!this.restore()) releasedStates().forEach(([view, state]) => this.adopt(view, state));
  }

  /** Takes what this tab had before a reload, and says whether it had anything. */
  restore(): boolean {
    const session = loadSession(this.defaults);
    if (session) ({ id: this.id, timelines: this.timelines } = session);
    return session !== undefined;
  }

  save(): void {
    saveSession({ id: this.id, timelines: this.timelines });
  }

  state<V extends View>(view: V): States[V] {
    return this.timelines[view].present;
  }

  /** A state with only these keys set. For rules it is a file of its own. */
  blank<V extends View>(view: V, keys: Partial<States[V]>): States[V] {
    return { ...this.defaults[view], ...(view === "rules" && { file: newId() }), ...keys };
  }

  store<V extends View>(view: V): Store<States[V]> {
    const now = (): Timeline<States[V]> => this.timelines[view];
    const changed = (change: Partial<States[V]>): States[V] => ({ ...now().present, ...change });
    const quietly = (change: Partial<States[V]>): Timeline<States[V]> => ({ ...now(), present: changed(change) });
    return {
      update: (change) => this.commit(view, quietly(change)),
      replace: (what, change) => this.commit(view, advanced(now(), changed(change), { what })),
      type: (change, what) => {
        const isNew = what !== undefined && `${view} ${what}` !== this.typed;
        this.commit(view, isNew ? advanced(now(), changed(change), { what }) : quietly(change), `${view} ${what}`);
      },
      undoes: now().past.at(-1)?.what,
      redoes: now().future.at(-1)?.what,
      undo: () => this.move(view, "past"),
      redo: () => this.move(view, "future"),
      rewind: (what, change) =>
        this.commit(view, { ...quietly(change), future: [...now().future, { what, state: now().present }] }),
    };
  }

  /** Opens a link beside what the view has. `entry` is its place in the browser's history. */
  arrive<V extends View>(view: V, keys: Partial<States[V]>, entry: number): void {
    const [timeline, state]: [Timeline<States[V]>, States[V]] = [this.timelines[view], this.blank(view, keys)];
    const isShown = (other: States[V]): boolean =>
      JSON.stringify(checked(view, other)) === JSON.stringify(checked(view, timeline.present));
    if (isShown(state)) return;
    const isUnused = timeline.past.length === 0 && timeline.future.length === 0 && isShown(this.defaults[view]);
    this.commit(view, isUnused ? startedAt(state) : advanced(timeline, state, { what: "opening the link", entry }));
  }

  /** Back closes a link that nothing was done with, and Forward opens it again. Neither changes anything else. */
  travel(entry: number): void {
    for (const view of VIEWS) {
      while ((this.timelines[view].past.at(-1)?.entry ?? 0) > entry) this.move(view, "past");
      if (this.timelines[view].future.at(-1)?.entry === entry) this.move(view, "future");
    }
  }

  private adopt<V extends View>(view: V, keys: Partial<States[V]>): void {
    const { rules } = keys as Partial<RulesState>;
    const isOwn = rules !== undefined && this.about.examples.every((example) => example.rules !== rules);
    this.commit(
      view,
      startedAt(this.blank(view, { ...keys, ...(isOwn && { name: this.drafts.freeName(FIRST_NAME) }) })),
    );
  }

  private move<V extends View>(view: V, into: "past" | "future"): void {
    const timeline: Timeline<States[V]> = this.timelines[view];
    const revive = (state: States[V]): States[V] => ({
      ...state,
      ...(view === "rules" && revived(this.drafts, state as RulesState, this.state("rules"))),
      marks: timeline.present.marks,
    });
    this.commit(view, moved(timeline, into, revive));
  }

  /** `typed` names the field, if the change is a keystroke. */
  private commit<V extends View>(view: V, timeline: Timeline<States[V]>, typed?: string): void {
    const before = this.state("rules");
    this.timelines = { ...this.timelines, [view]: timeline };
    if (view === "rules") this.keepDraft(before);
    [this.typed, this.isTyping] = [typed, typed !== undefined];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rest(), TYPING_PAUSE);
    this.onChange();
  }

  private keepDraft(before: RulesState): void {
    const timeline = this.timelines.rules;
    const [after, present] = [timeline.present, saved(this.drafts, before, timeline.present)];
    const moveOver = (state: RulesState): RulesState =>
      state.file === after.file ? { ...state, file: present.file } : state;
    const steps = present.file === after.file ? timeline : mapped(timeline, moveOver);
    // Back must not close a link whose text has been edited.
    const isEdited = before.file === after.file && before.name === null && present.name !== null;
    const past = isEdited ? steps.past.map((step) => ({ ...step, entry: undefined })) : steps.past;
    this.timelines = { ...this.timelines, rules: { ...steps, past, present } };
  }

  private rest(): void {
    this.save();
    if (!this.isTyping) return;
    this.isTyping = false;
    this.onChange();
  }
}
