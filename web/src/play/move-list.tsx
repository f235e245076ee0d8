import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Part, RatedMove, Situation } from "../api/types";
import { useAction } from "../api/use-query";
import { TextField } from "../ui/controls";
import { Activity } from "../ui/feedback";
import { Icon, Mark } from "../ui/icons";
import { ARROWS } from "../ui/keys";
import { capitalised, signed } from "../ui/text";
import { PartFigure, type Picked } from "./part-figure";
import { useDrawn } from "./use-drawn";
import { isSameMove, type Match } from "./use-match";
import { changeWords, hasNoName, moveWords } from "./words";

interface MoveListProps {
  match: Match;
  partName: string;
  /** Words on a part, for a game that has a picture of its own. */
  describe?: (index: number) => ComponentChildren;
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
export function MoveList({ match, partName, describe, label = moveWords, onPoint }: MoveListProps): VNode | null {
  const now = match.query.data;
  const list = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<RatedMove>();
  const [lastPicked, setPicked] = useState<Picked>();
  const drawn = useDrawn(now);
  if (!now) return null;

  const wordsFor = (move: RatedMove): string => {
    const { figure, axes, options = [] } = drawn[move.part] ?? {};
    const isTold = figure?.kind === "grid" && hasNoName(move.text) && (axes?.hasLetters || figure.rows.length === 1);
    const changes = isTold ? options.find((option) => option.move === move)?.changes : undefined;
    return (changes && axes && changeWords(changes, axes)) ?? label(move.text);
  };
  const picked = lastPicked?.now === now ? lastPicked : undefined;
  const point = (move: RatedMove | undefined): void => {
    setPointed(move);
    onPoint?.(move);
  };
  const byPart = now.parts.map((): RatedMove[] => []);
  now.moves.forEach((move) => byPart[move.part]?.push(move));
  const listed = byPart.map((moves, index) => {
    if (picked?.part === index) return picked.moves;
    // Among too many to list, those that win would be easy to miss.
    const winsFirst = match.state.marks && now.parts[index]?.more;
    return winsFirst
      ? moves.toSorted((one, other) => Number(other.result === "win") - Number(one.result === "win"))
      : moves;
  });
  const [firstListed] = listed.flat();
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
      tabIndex={move === firstListed ? 0 : -1}
      onClick={() => match.play(move)}
      onPointerMove={(event) => event.pointerType !== "touch" && point(move)}
      onPointerLeave={() => point(undefined)}
      onFocus={() => point(move)}
      onBlur={() => point(undefined)}
    >
      {isSameMove(move, match.hint) ? <Icon name="hint" /> : match.state.marks && <Mark result={move.result} />}
      <span>{wordsFor(move)}</span>
      {match.state.marks && consequence(move) && <small>{consequence(move)}</small>}
    </button>
  );
  const isShown = (part: Part, index: number): boolean => now.parts.length <= 8 || part.more || !!byPart[index]?.length;
  const longest = now.moves.reduce((most, move) => Math.max(most, wordsFor(move).length + consequence(move).length), 0);
  const hidden = now.parts.filter((part, index) => !isShown(part, index)).length;

  return (
    <div
      class={`parts ${now.parts.length === 1 ? "single" : ""}`}
      style={{ "--letters": longest }}
      ref={list}
      role="group"
      aria-label="Legal moves"
      onKeyDown={walk}
    >
      {now.parts.map(
        (part, index) =>
          isShown(part, index) && (
            <section key={index} class="part">
              <header>
                {now.parts.length > 1 && <h2>{`${capitalised(partName)} ${index + 1}`}</h2>}
                {describe?.(index)}
                {match.state.marks && part.grundy !== null && <span class="tag">value {part.grundy}</span>}
                {!now.ends && !part.more && !byPart[index]?.length && <small>no moves</small>}
              </header>
              {drawn[index] && (
                <PartFigure
                  match={match}
                  now={now}
                  drawn={drawn[index]}
                  part={index}
                  pointed={pointed && now.moves.includes(pointed) ? pointed : undefined}
                  picked={picked}
                  onPick={setPicked}
                />
              )}
              {!!listed[index]?.length && <div class="moves">{listed[index].map(button)}</div>}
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
    played.slice(-1).forEach((move) => match.play(move));
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    const played = [...match.record.played, { part, text: text.trim() }];
    attempt({ ...match.record, played, limit: 0, wins: 0, figures: false, as_far_as_legal: false });
  };
  return (
    <>
      <form class="tools" aria-busy={trial.busy} onSubmit={submit}>
        <TextField label="There are more moves. Type any:" value={text} example={example} onChange={setText} />
        <button disabled={!text.trim()}>Play</button>
      </form>
      <Activity query={trial} />
    </>
  );
}
