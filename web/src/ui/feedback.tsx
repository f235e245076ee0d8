import type { ComponentChildren, VNode } from "preact";

import type { Place, Problem } from "../api/types";
import type { Query } from "../api/use-query";
import { Docked } from "./dock";
import { Icon } from "./icons";
import { capitalised, grouped } from "./text";

interface ProblemProps {
  problem: Problem;
  /** What was typed, if the problem's place may be in that. */
  text?: string;
}

/** The engine quotes between backticks. */
export function withCode(text: string): (string | VNode)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));
}

/** The line at fault, for text that has no editor to underline it. */
function Excerpt({ text, place: { line, column, length } }: { text: string; place: Place }): VNode {
  const [letters, from, to] = [[...(text.split("\n")[line - 1] ?? "")], column - 1, column - 1 + length];
  return (
    <p>
      <code>
        {letters.slice(Math.max(0, from - 30), from).join("")}
        <mark>{letters.slice(from, Math.min(to, from + 60)).join("") || " "}</mark>
        {letters.slice(to, to + 30).join("")}
      </code>
    </p>
  );
}

function Cause({ problem: { message, place, notes, hint }, text }: ProblemProps): VNode {
  return (
    <>
      <strong>{withCode(capitalised(message))}</strong>
      {place && (
        <p>
          Line {place.line}, column {place.column}
          {place.source === "the claim" && " of the claim"}
        </p>
      )}
      {place && place.source !== "rules" && text !== undefined && <Excerpt text={text} place={place} />}
      {notes.map((note, index) => (
        <p key={index}>{withCode(capitalised(note))}</p>
      ))}
      {hint && <p>Hint: {withCode(hint)}</p>}
    </>
  );
}

export function ProblemBox({ problem, text, retry }: ProblemProps & { retry?: () => void }): VNode {
  const { kind, others = [] } = problem;
  return (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <div>
        {[problem, ...others].map((each, index) => (
          <Cause key={index} problem={each} text={text} />
        ))}
      </div>
      {retry && kind !== "invalid" && <button onClick={retry}>Try again</button>}
    </div>
  );
}

/** A query's progress with a way to cancel it, or why it has no answer. Nothing for quick work that went well. */
export function Activity({ query, text }: { query: Query<unknown>; text?: string }): VNode | null {
  const shown = activityOf(query, text);
  return shown && <Docked>{shown}</Docked>;
}

/** Whether a query is visibly without an answer to its present request. */
export function isHeldUp({ fresh, busy, progress }: Query<unknown>): boolean {
  return !fresh && (!busy || progress !== undefined);
}

/** An answer that stays on show, and is marked while it belongs to an earlier question. */
export function Aging({ isStale, children }: { isStale: boolean; children: ComponentChildren }): VNode {
  return (
    <div class={`aging ${isStale ? "stale" : ""}`}>
      {isStale && <span class="tag draw">out of date</span>}
      <div class="stack">{children}</div>
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <>
      {notes.map((note, index) => (
        <p key={index} class="muted">
          {withCode(capitalised(note))}
        </p>
      ))}
    </>
  );
}

function activityOf(query: Query<unknown>, text: string | undefined): VNode | null {
  const { problem, progress } = query;
  if (problem) return <ProblemBox problem={problem} text={text} retry={query.retry} />;
  if (query.cancelled) {
    return (
      <div class="activity" role="status">
        <span>Cancelled.</span>
        <button onClick={query.retry}>Run again</button>
      </div>
    );
  }
  if (progress === undefined) return null;
  const outOf = progress?.total ? ` of ${grouped(progress.total)}` : "";
  const moves = progress?.first_moves;
  const settled = moves ? `, ${moves.settled} of ${moves.total} first moves settled` : "";
  return (
    <div class="activity">
      <span>
        Working…{progress && <small> {`${grouped(progress.done)}${outOf} ${progress.label}${settled}`}</small>}
        {progress?.total ? (
          <progress key="known" aria-label="Progress" value={Number(progress.done) / Number(progress.total)} />
        ) : (
          <progress key="unknown" aria-label="Progress" />
        )}
      </span>
      <button onClick={query.cancel}>Cancel</button>
    </div>
  );
}
