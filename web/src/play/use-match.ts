import { useState } from "preact/hooks";

import type { Answers, Played, Requests, Side, Situation } from "../api/types";
import { type Query, useQuery } from "../api/use-query";
import { type MatchState, NEW_GAME } from "../state";
import type { Store } from "../store/workspace";
import { absorbDoubleClick } from "../ui/double-click";
import type { Undoable } from "../ui/undo";

/** A request's keys for the game and its start. */
export type Setup = Omit<Requests["play"], "played" | "side">;

export interface Match<T extends Situation = Situation> extends Undoable {
  query: Query<T>;
  state: MatchState;
  /** The request for the game so far, with the engine's replies. */
  record: Setup & { played: Played[] };
  /** The move to point out, once a hint is asked for. */
  hint: Played | undefined;
  play: (move: Played) => void;
  /** Keeps only so many moves. */
  goBackTo: (plies: number) => void;
  askHint: () => void;
  setSide: (side: Side) => void;
  setMarks: (marks: boolean) => void;
}

export function isSameMove(one: Played, other: Played | undefined): boolean {
  return one.part === other?.part && one.text === other.text && (one.nth ?? 0) === (other.nth ?? 0);
}

/** Who makes the move at this index of a game: 0 for whoever moved first, and 1 for the other. */
export function moverOf(now: Situation | undefined, ply: number): number {
  return (ply - (now?.extra_turns ?? []).filter((earlier) => earlier < ply).length) % 2;
}

export function isHumans(side: Side, mover: number): boolean {
  return side === "both" || (side === "first") === (mover === 0);
}

/** The side that the user had when the move at this index was made. */
export function sideAt({ earlier, side }: MatchState, ply: number): Side {
  return earlier.find(([until]) => ply < until)?.[1] ?? side;
}

const STEPS = { move: "the move", back: "going back", restart: "the restart", sides: "the change of sides" };

/** For where the game is out of sight: undoing or redoing a step of it calls `show`. */
export function showingMoves({ undoes, redoes, undo, redo }: Undoable, show: () => void): Undoable {
  const shown = (what: string | undefined, act: () => void) => (): void => {
    act();
    if (what && Object.values(STEPS).includes(what)) show();
  };
  return { undoes, redoes, undo: shown(undoes, undo), redo: shown(redoes, redo) };
}

/** A game against the engine, which replays the moves, and adds its own if it is its turn. */
export function useMatch<Route extends "play" | "soldiers">(
  route: Route,
  setup: Setup,
  state: MatchState,
  store: Store<MatchState>,
  extraKeys: Pick<Requests["soldiers"], "steps"> = {},
): Match<Answers[Route]> {
  const query = useQuery(route, { ...setup, played: state.played, side: state.side, ...extraKeys });
  const now: Situation | undefined = query.fresh;
  const played = now?.played ?? state.played;
  const record = { ...setup, played };
  const position = JSON.stringify([setup, state.played, state.side]);
  const [hintedAt, setHintedAt] = useState<string>();
  const lastOwn = played.findLastIndex((_, ply) => isHumans(sideAt(state, ply), moverOf(query.data, ply)));
  const upTo = (plies: number): Pick<MatchState, "played" | "earlier"> => ({
    played: played.slice(0, plies),
    earlier: state.earlier.map(([until, side]) => [Math.min(until, plies), side]),
  });
  const replace = (what: string, change: Partial<MatchState>): void => {
    absorbDoubleClick();
    // Where several replies are best the engine may pick another next time, so undo keeps the one that was seen.
    if (!now?.set_aside) store.update({ played });
    store.replace(what, change);
  };
  const rewinds = store.undoes === undefined && lastOwn >= 0;
  return {
    query,
    state,
    record,
    hint: (hintedAt === position && now?.reply) || undefined,
    play: ({ part, text, nth }) => {
      // A click on a picture that is about to be replaced would be a move in another position.
      if (now) replace(STEPS.move, { ...upTo(played.length), played: [...played, { part, text, nth }] });
    },
    undoes: rewinds ? STEPS.move : store.undoes,
    redoes: store.redoes,
    undo: rewinds ? () => store.rewind(STEPS.move, upTo(lastOwn)) : store.undo,
    redo: store.redo,
    goBackTo: (plies) => (plies > 0 ? replace(STEPS.back, upTo(plies)) : replace(STEPS.restart, NEW_GAME)),
    askHint: () => setHintedAt(position),
    setSide: (side) => {
      const earlier = upTo(played.length).earlier.concat([[played.length, state.side]]);
      const isUsed = ([until]: [number, Side], index: number): boolean => until > (earlier[index - 1]?.[0] ?? 0);
      replace(STEPS.sides, { side, played, earlier: earlier.filter(isUsed) });
    },
    setMarks: (marks) => store.update({ marks }),
  };
}
