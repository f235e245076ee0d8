// A view's state, with those that it had before and those that were undone.

const MOST_STEPS = 200;

/** A state on the other side of a change. */
export interface Step<State> {
  state: State;
  /** The change, in words that can follow "Undo". */
  what: string;
  /** If it was opening a link: that entry of the browser's history. */
  entry?: number;
}

/** The nearest step is the last of each list. */
export interface Timeline<State> {
  past: Step<State>[];
  present: State;
  future: Step<State>[];
}

export function startedAt<State>(present: State): Timeline<State> {
  return { past: [], present, future: [] };
}

export function advanced<State>(
  { past, present }: Timeline<State>,
  next: State,
  change: Omit<Step<State>, "state">,
): Timeline<State> {
  return { past: [...past, { ...change, state: present }].slice(-MOST_STEPS), present: next, future: [] };
}

/** One step into the past or the future. `revive` may bring the state found there up to date. */
export function moved<State>(
  timeline: Timeline<State>,
  into: "past" | "future",
  revive: (state: State) => State,
): Timeline<State> {
  const [step, behind] = [timeline[into].at(-1), into === "past" ? ("future" as const) : ("past" as const)];
  if (!step) return timeline;
  return {
    ...timeline,
    present: revive(step.state),
    [into]: timeline[into].slice(0, -1),
    [behind]: [...timeline[behind], { ...step, state: timeline.present }],
  };
}

export function mapped<State>(timeline: Timeline<State>, change: (state: State) => State): Timeline<State> {
  const each = (steps: Step<State>[]): Step<State>[] => steps.map((step) => ({ ...step, state: change(step.state) }));
  return { past: each(timeline.past), present: change(timeline.present), future: each(timeline.future) };
}

/** With only the nearest `count` steps on each side. */
export function shortened<State>({ past, present, future }: Timeline<State>, count: number): Timeline<State> {
  const nearest = (steps: Step<State>[]): Step<State>[] => steps.slice(Math.max(0, steps.length - count));
  return { past: nearest(past), present, future: nearest(future) };
}
