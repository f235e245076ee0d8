import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { ask, problemOf } from "./client";
import type { Answers, Problem, Progress, Requests } from "./types";

/** Milliseconds after which work shows, and can be cancelled. */
const NOTICED = 250;

/** While it is true no new request starts, as when the user is typing. */
export const Paused = createContext(false);

export interface Query<T> {
  /** The latest answer. It stays while a newer request runs, and if that fails. */
  data: T | undefined;
  /** The answer, only if it is to the current request. */
  fresh: T | undefined;
  problem: Problem | undefined;
  busy: boolean;
  cancelled: boolean;
  /** Set once the work has lasted long enough to report; null if it counts nothing. */
  progress: Progress | null | undefined;
  cancel: () => void;
  retry: () => void;
}

interface Outcome<T> {
  key: string;
  data?: T;
  problem?: Problem;
  cancelled?: boolean;
}

/** Keeps an answer in step with `body`; null asks nothing. A request that is no longer wanted is cancelled. */
export function useQuery<Route extends keyof Answers>(
  route: Route,
  body: Requests[Route] | null,
): Query<Answers[Route]> {
  const json = body && JSON.stringify(body);
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Answers[Route]>>();
  const [latest, setLatest] = useState<Answers[Route]>();
  const [report, setReport] = useState<{ key: string; progress: Progress | null }>();
  const running = useRef<AbortController>(null);
  const key = `${attempt} ${json}`;
  const allowed = useRef<string>(null);
  if (!useContext(Paused)) allowed.current = key;
  const isAsked = json !== null && allowed.current === key;

  useEffect(() => {
    if (!isAsked) return;
    const request = (running.current = new AbortController());
    const settle = (result: Omit<Outcome<Answers[Route]>, "key">): void => {
      if (request.signal.aborted) return;
      setOutcome({ key, ...result });
      if (result.data) setLatest(result.data);
    };
    // An earlier failure of the same request says nothing of this run.
    setOutcome((old) => (old?.data ? old : undefined));
    setReport(undefined);
    const timer = setTimeout(() => setReport((old) => old ?? { key, progress: null }), NOTICED);
    ask(route, json, request.signal, (progress) => request.signal.aborted || setReport({ key, progress }))
      .then(
        (data) => settle({ data }),
        (thrown) => settle({ problem: problemOf(thrown) }),
      )
      .finally(() => clearTimeout(timer));
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [route, json, key, isAsked]);

  const current = outcome?.key === key ? outcome : undefined;
  const busy = isAsked && !current;
  return {
    data: json === null ? undefined : latest,
    fresh: current?.data,
    problem: current?.problem,
    busy,
    cancelled: current?.cancelled ?? false,
    progress: busy && report?.key === key ? report.progress : undefined,
    cancel: () => {
      running.current?.abort();
      setOutcome({ key, cancelled: true });
    },
    retry: () => setAttempt(attempt + 1),
  };
}

/** The same query, with its problem in words that suit where it is shown. */
export function reworded<T>(query: Query<T>, change: (problem: Problem) => Partial<Problem> | false): Query<T> {
  return { ...query, problem: query.problem && { ...query.problem, ...change(query.problem) } };
}

/** A request made on a click. `then` gets the answer. */
export function useAction<Route extends keyof Answers>(
  route: Route,
  then: (answer: Answers[Route]) => void,
): [Query<Answers[Route]>, (body: Requests[Route] | null) => void] {
  const [body, setBody] = useState<Requests[Route] | null>(null);
  const query = useQuery(route, body);
  const answer = query.fresh;
  // Before the next paint, or the page would look finished while it still shows the old position.
  useLayoutEffect(() => {
    if (!answer) return;
    setBody(null);
    then(answer);
  }, [answer, then]);
  const start = (next: Requests[Route] | null): void => {
    setBody(next);
    query.retry();
  };
  return [query, start];
}
