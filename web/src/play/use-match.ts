import { useState } from "preact/hooks";

import type { Answers, Played, Requests, Side, Situation } from "../api/types";
import { type Query, useQuery } from "../api/use-query";
import type { MatchState } from "../state";

/** A request's keys for the game and its start. */
export type Setup = Omit<Requests["play"], "played" | "side">;

export interface Match<T extends Situation = Situation> {
  query: Query<T>;
  state: MatchState;
  /** The request for the game so far, with the engine's replies. */
  record: Setup & { played: Played[] };
  /** The move to point out, once a hint is asked for. */
  hint: Played | undefined;
  canUndo: boolean;
  play: (move: Played) => void;
  undo: () => void;
  restart: () => void;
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

/** A game against the engine. The server replays the moves, and adds the engine's if it is its turn. */
export function useMatch<Route extends "play" | "soldiers">(
  route: Route,
  setup: Setup,
  state: MatchState,
  update: (change: Partial<MatchState>) => void,
  extraKeys: Pick<Requests["soldiers"], "steps"> = {},
): Match<Answers[Route]> {
  const query = useQuery(route, { ...setup, played: state.played, side: state.side, ...extraKeys });
  const now: Situation | undefined = query.fresh;
  const played = now?.played ?? state.played;
  const record = { ...setup, played };
  const [hinted, setHinted] = useState<{ record: string; move: Played | undefined }>();
  const lastOwn = played.findLastIndex((_, ply) => isHumans(state.side, moverOf(query.data, ply)));
  return {
    query,
    state,
    record,
    hint: hinted?.record === JSON.stringify(record) ? hinted.move : undefined,
    canUndo: lastOwn >= 0,
    play: ({ part, text, nth }) => {
      // A click on a picture that is about to be replaced would be a move in another position.
      if (now) update({ played: [...played, { part, text, nth }] });
    },
    undo: () => update({ played: played.slice(0, Math.max(lastOwn, 0)) }),
    restart: () => update({ played: [] }),
    askHint: () => setHinted({ record: JSON.stringify(record), move: now?.reply ?? undefined }),
    setSide: (side) => update({ side, played }),
    setMarks: (marks) => update({ marks }),
  };
}
