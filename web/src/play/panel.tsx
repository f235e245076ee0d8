import type { ComponentChildren, VNode } from "preact";

import type { Played, Side, Situation } from "../api/types";
import { Switch, Toggles } from "../ui/controls";
import { Activity, Aging, isHeldUp } from "../ui/feedback";
import { Icon } from "../ui/icons";
import { counted } from "../ui/text";
import { UndoRedo } from "../ui/undo";
import { colourOf, nameOf, Status } from "./status";
import { isHumans, type Match, moverOf, showingMoves, sideAt } from "./use-match";
import { moveWords } from "./words";

const MOVES_RECALLED = 100;

interface PanelProps {
  match: Match;
  /** What this game calls a part: a piece, a heap. */
  partName: string;
  /** The typed start, for an error to point into. */
  typed?: string;
  /** What stands before the hinted move, if not the usual words. */
  advice?: string;
  children?: ComponentChildren;
}

/** The state of the game, and what can be done besides moving. */
export function MatchPanel({ match, partName, typed, advice, children }: PanelProps): VNode {
  const { query, state, hint } = match;
  const now = query.data;
  const sides: [Side, string][] = [
    ["first", colourOf(now, 0) ?? "First"],
    ["second", colourOf(now, 1) ?? "Second"],
    ["both", "Both"],
  ];
  return (
    <>
      {now && <Status match={match} now={now} />}
      <Activity query={query} text={typed} />
      <div class="actions">
        <button data-takes-focus disabled={!now?.reply} onClick={match.askHint}>
          <Icon name="hint" /> Hint
        </button>
        <UndoRedo {...match} />
        <button disabled={state.played.length === 0} onClick={() => match.goBackTo(0)}>
          <Icon name="restart" /> Restart
        </button>
      </div>
      {hint && now && (
        <div class="hint" role="status">
          <Icon name="hint" />
          <p>
            {advice ?? (now.outlook === "loss" ? "Nothing wins here. Play on with" : "A best move is")}{" "}
            <strong>{moveWords(hint.text)}</strong>
            {now.parts.length > 1 && ` in ${partName} ${hint.part + 1}`}.
          </p>
          <button onClick={() => match.play(hint)}>Play it</button>
        </div>
      )}
      {now?.set_aside && (
        <p class="muted" role="status">
          The rules as they are now have no such move, so the game stops {counted(now.set_aside, "move")} short. Change
          them back to get the rest, or play on from here.
        </p>
      )}
      <div class="options">
        <div class="field">
          <span>You play</span>
          <Toggles label="You play" value={state.side} options={sides} onChange={match.setSide} />
        </div>
        <Switch label="Show who wins" value={state.marks} onChange={match.setMarks} />
      </div>
      {now && <Aging isStale={isHeldUp(query)}>{children}</Aging>}
      <History match={match} partName={partName} />
    </>
  );
}

/** While a grid is edited, the panel is about its start, and plays nothing. */
export function EditingPanel({ match, onPlay }: { match: Match; onPlay: () => void }): VNode {
  return (
    <>
      {match.query.data && <Status match={match} now={match.query.data} />}
      <Activity query={match.query} />
      <div class="actions">
        <UndoRedo {...showingMoves(match, onPlay)} />
      </div>
    </>
  );
}

/** The moves so far, the latest first. */
function History({ match, partName }: PanelProps): VNode | null {
  const now: Situation | undefined = match.query.data;
  if (!now || now.played.length === 0) return null;
  const numbersParts = now.parts.length > 1 || now.played.some((move) => move.part > 0);
  const first = Math.max(0, now.played.length - MOVES_RECALLED);
  const line = (move: Played, ply: number): VNode => (
    <li key={ply}>
      <small>{ply + 1}</small>
      <b>{nameOf(now, sideAt(match.state, ply), moverOf(now, ply))}</b>
      <span>
        {moveWords(move.text)}
        {numbersParts && <small>{` in ${partName} ${move.part + 1}`}</small>}
      </span>
      {isHumans(match.state.side, moverOf(now, ply)) && (
        <button class="quiet" aria-label={`Go back to before move ${ply + 1}`} onClick={() => match.goBackTo(ply)}>
          <Icon name="undo" />
        </button>
      )}
    </li>
  );
  return (
    <ol class="history" aria-label="Moves played" tabIndex={0}>
      {now.played
        .slice(first)
        .map((move, index) => line(move, first + index))
        .reverse()}
    </ol>
  );
}
