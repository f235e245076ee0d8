import type { ComponentChildren, VNode } from "preact";

import type { Played, Side, Situation } from "../api/types";
import { Choice, Switch } from "../ui/controls";
import { Activity } from "../ui/feedback";
import { Icon } from "../ui/icons";
import { withArrows } from "../ui/text";
import { colourOf, nameOf, Status } from "./status";
import { type Match, moverOf } from "./use-match";

const MOVES_RECALLED = 100;

interface PanelProps {
  match: Match;
  /** What this game calls a part: a piece, a heap. */
  partName: string;
}

/** The state of the game, and what can be done besides moving. */
export function MatchPanel({ match, partName, children }: PanelProps & { children?: ComponentChildren }): VNode {
  const { query, state, hint } = match;
  const now = query.data;
  const sides: [Side, string][] = [
    ["first", colourOf(now, 0) ?? "First"],
    ["second", colourOf(now, 1) ?? "Second"],
    ["both", "Both"],
  ];
  return (
    <>
      <Activity query={query} />
      {now && <Status match={match} now={now} />}
      <div class="actions">
        <button disabled={!now?.reply} onClick={match.askHint}>
          <Icon name="hint" /> Hint
        </button>
        <button disabled={!match.canUndo} onClick={match.undo}>
          <Icon name="undo" /> Undo
        </button>
        <button disabled={state.played.length === 0} onClick={match.restart}>
          <Icon name="restart" /> Restart
        </button>
      </div>
      {hint && now && (
        <div class="hint" role="status">
          <Icon name="hint" />
          <p>
            {now.outlook === "loss" ? "Nothing wins here. Play on with" : "A best move is"}{" "}
            <strong>{withArrows(hint.text)}</strong>
            {now.parts.length > 1 && ` in ${partName} ${hint.part + 1}`}.
          </p>
          <button onClick={() => match.play(hint)}>Play it</button>
        </div>
      )}
      <div class="options">
        <div class="field">
          <span>You play</span>
          <Choice label="You play" value={state.side} options={sides} onChange={match.setSide} />
        </div>
        <Switch label="Show who wins" value={state.marks} onChange={match.setMarks} />
      </div>
      {children}
    </>
  );
}

/** The moves so far, the latest first. */
export function History({ match, partName }: PanelProps): VNode | null {
  const now: Situation | undefined = match.query.data;
  if (!now || now.played.length === 0) return null;
  const numbersParts = now.parts.length > 1 || now.played.some((move) => move.part > 0);
  const line = (move: Played, ply: number): VNode => (
    <li key={ply}>
      <small>{ply + 1}</small>
      <b>{nameOf(now, match.state.side, moverOf(now, ply))}</b>
      <span>
        {withArrows(move.text)}
        {numbersParts && <small>{` in ${partName} ${move.part + 1}`}</small>}
      </span>
    </li>
  );
  return (
    <ol class="history" aria-label="Moves played" tabIndex={0}>
      {now.played.map(line).slice(-MOVES_RECALLED).reverse()}
    </ol>
  );
}
