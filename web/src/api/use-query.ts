import { useEffect, useRef, useState } from "preact/hooks";

import { ask, problemOf } from "./client";
import type { Answers, Problem, Progress, Requests } from "./types";

export interface Query<T> {
  /** The latest answer. While a newer request runs it is kept, so that the page does not flicker. */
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
  const [report, setReport] = useState<{ progress: Progress | null }>();
  const running = useRef<AbortController>(null);
  const key = `${attempt} ${json}`;

  useEffect(() => {
    if (json === null) return;
    const request = (running.current = new AbortController());
    const settle = (result: Omit<Outcome<Answers[Route]>, "key">): void => {
      if (!request.signal.aborted) setOutcome({ key, ...result });
    };
    // An earlier failure of the same request says nothing of this run.
    setOutcome((old) => (old?.data ? old : undefined));
    setReport(undefined);
    ask(route, json, request.signal, (progress) => setReport({ progress })).then(
      (data) => settle({ data }),
      (thrown) => settle({ problem: problemOf(thrown) }),
    );
    return () => request.abort();
  }, [route, json, key]);

  const current = outcome?.key === key ? outcome : undefined;
  const busy = json !== null && !current;
  return {
    data: json === null ? undefined : outcome?.data,
    fresh: current?.data,
    problem: current?.problem,
    busy,
    cancelled: current?.cancelled ?? false,
    progress: busy ? report?.progress : undefined,
    cancel: () => {
      running.current?.abort();
      setOutcome({ key, cancelled: true });
    },
    retry: () => setAttempt(attempt + 1),
  };
}

/** A request made on a click. `then` gets the answer. */
export function useAction<Route extends keyof Answers>(
  route: Route,
  then: (answer: Answers[Route]) => void,
): [Query<Answers[Route]>, (body: Requests[Route] | null) => void] {
  const [body, setBody] = useState<Requests[Route] | null>(null);
  const query = useQuery(route, body);
  const answer = query.fresh;
  useEffect(() => {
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

/** `value`, once it has stayed the same for a moment, so that typing does not start a computation a key. */
export function useSettled<T>(value: T, milliseconds = 350): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
