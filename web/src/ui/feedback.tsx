import type { VNode } from "preact";

import type { Problem } from "../api/types";
import type { Query } from "../api/use-query";
import { Icon } from "./icons";
import { capitalised, grouped } from "./text";

/** The engine quotes between backticks. */
function withCode(text: string): (string | VNode)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));
}

function Cause({ problem: { message, place, notes, hint } }: { problem: Problem }): VNode {
  return (
    <>
      <strong>{withCode(capitalised(message))}</strong>
      {place && (
        <p>
          Line {place.line}, column {place.column}
        </p>
      )}
      {notes.map((note, index) => (
        <p key={index}>{withCode(capitalised(note))}</p>
      ))}
      {hint && <p>Hint: {withCode(hint)}</p>}
    </>
  );
}

export function ProblemBox({ problem, retry }: { problem: Problem; retry?: () => void }): VNode {
  const { kind, others = [] } = problem;
  return (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <div>
        {[problem, ...others].map((each, index) => (
          <Cause key={index} problem={each} />
        ))}
      </div>
      {retry && kind !== "invalid" && <button onClick={retry}>Try again</button>}
    </div>
  );
}

/** A query's progress with a way to cancel it, or why it has no answer. Nothing for quick work that went well. */
export function Activity({ query }: { query: Query<unknown> }): VNode | null {
  const { problem, progress } = query;
  if (problem) return <ProblemBox problem={problem} retry={query.retry} />;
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
