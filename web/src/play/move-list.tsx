import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Part, RatedMove, Situation } from "../api/types";
import { useAction } from "../api/use-query";
import { TextField } from "../ui/controls";
import { Activity } from "../ui/feedback";
import { Icon, Mark } from "../ui/icons";
import { ARROWS } from "../ui/keys";
import { capitalised, signed, withArrows } from "../ui/text";
import { isSameMove, type Match } from "./use-match";

interface MoveListProps {
  match: Match;
  partName: string;
  picture: (part: Part, index: number) => ComponentChildren;
  /** A move's words on its button, if not its whole text. */
  label?: (text: string) => string;
  /** Told which move the pointer or the focus is on. */
  onPoint?: (move: RatedMove | undefined) => void;
}

/** The Grundy values or the score that a move leaves. */
function consequence({ values, score, ends }: RatedMove): string {
  if (values) return values.length > 0 ? values.join(" ⊕ ") : "0";
  return ends ? "ends the game" : score === null ? "" : signed(score);
}

/** Each part with its legal moves. It is one stop for Tab, and the arrow keys walk through it. */
export function MoveList({ match, partName, picture, label = withArrows, onPoint }: MoveListProps): VNode | null {
  const now = match.query.data;
  const list = useRef<HTMLDivElement>(null);
  const keepsFocus = useRef(false);
  useLayoutEffect(() => {
    // The button that was pressed may have gone with the position.
    if (keepsFocus.current && document.activeElement === document.body) {
      (list.current?.querySelector("button") ?? list.current)?.focus({ preventScroll: true });
    }
    keepsFocus.current = false;
  }, [now]);
  if (!now) return null;

  const walk = (event: KeyboardEvent): void => {
    const [arrow, buttons] = [ARROWS[event.key], [...(list.current?.querySelectorAll<HTMLElement>(".move") ?? [])]];
    if (!arrow || !buttons.includes(event.target as HTMLElement)) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target as HTMLElement) + arrow[0] + arrow[1]]?.focus();
  };
  const button = (move: RatedMove, index: number): VNode => (
    <button
      key={index}
      class={`move ${match.state.marks ? move.result : ""} ${isSameMove(move, match.hint) ? "hinted" : ""}`}
      tabIndex={move === now.moves[0] ? 0 : -1}
      onClick={(event) => {
        keepsFocus.current = event.detail === 0;
        match.play(move);
      }}
      onPointerEnter={() => onPoint?.(move)}
      onPointerLeave={() => onPoint?.(undefined)}
      onFocus={() => onPoint?.(move)}
      onBlur={() => onPoint?.(undefined)}
    >
      {isSameMove(move, match.hint) ? <Icon name="hint" /> : match.state.marks && <Mark result={move.result} />}
      <span>{label(move.text)}</span>
      {match.state.marks && consequence(move) && <small>{consequence(move)}</small>}
    </button>
  );
  const byPart = now.parts.map((): RatedMove[] => []);
  now.moves.forEach((move) => byPart[move.part]?.push(move));
  const isShown = (part: Part, index: number): boolean => now.parts.length <= 8 || part.more || !!byPart[index]?.length;
  const longest = now.moves.reduce(
    (most, move) => Math.max(most, label(move.text).length + consequence(move).length),
    0,
  );
  const hidden = now.parts.filter((part, index) => !isShown(part, index)).length;

  return (
    <div
      class="parts"
      style={{ "--letters": longest }}
      ref={list}
      role="group"
      aria-label="Legal moves"
      tabIndex={-1}
      onKeyDown={walk}
    >
      {now.parts.map(
        (part, index) =>
          isShown(part, index) && (
            <section key={index} class="part">
              <header>
                {now.parts.length > 1 && <h3>{`${capitalised(partName)} ${index + 1}`}</h3>}
                {picture(part, index)}
                {match.state.marks && part.grundy !== null && <span class="tag">value {part.grundy}</span>}
                {!now.ends && !part.more && !byPart[index]?.length && <small>no moves</small>}
              </header>
              {!!byPart[index]?.length && <div class="moves">{byPart[index].map(button)}</div>}
              {part.more && <TypedMove match={match} part={index} example={byPart[index]?.[0]?.text ?? ""} />}
            </section>
          ),
      )}
      {hidden > 0 && <p class="muted">{`Not listed: ${hidden} with no moves.`}</p>}
      {match.state.marks && <Legend now={now} />}
    </div>
  );
}

function Legend({ now }: { now: Situation }): VNode | null {
  const [first] = now.moves;
  if (!first) return null;
  return (
    <p class="legend">
      <span>
        <Mark result="win" /> wins
      </span>
      <span>
        <Mark result="loss" /> loses
      </span>
      {!first.values && (
        <span>
          <Mark result="draw" /> draws
        </span>
      )}
      {first.values && <span>The numbers are the Grundy values that a move leaves, and ⊕ is XOR.</span>}
      {first.score !== null && <span>The number is the score from that move on, with best play.</span>}
    </p>
  );
}

/** For a part with too many moves to list. The move is tried first, so that a slip costs nothing. */
function TypedMove({ match, part, example }: { match: Match; part: number; example: string }): VNode {
  const [text, setText] = useState("");
  const [trial, attempt] = useAction("play", ({ played }) => {
    setText("");
    played.slice(-1).forEach(match.play);
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt({ ...match.record, played: [...match.record.played, { part, text: text.trim() }], limit: 0 });
  };
  return (
    <>
      <form class="tools" onSubmit={submit}>
        <TextField label="There are more moves. Type any:" value={text} example={example} onChange={setText} />
        <button disabled={!text.trim()}>Play</button>
      </form>
      <Activity query={trial} />
    </>
  );
}
