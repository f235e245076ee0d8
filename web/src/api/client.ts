import type { About, Answers, Problem, Progress } from "./types";

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** What to show for anything that `ask` threw. */
export function problemOf(thrown: unknown): Problem {
  if (thrown instanceof Refusal) return thrown.problem;
  const hint = "check that grundy serve is still running";
  return { kind: "fault", message: "the engine cannot be reached", place: null, notes: [], hint };
}

/** Numbers too long for a double become strings, so that no digit changes. */
function parse(json: string): { error?: Problem; progress?: Progress | null } {
  const keepDigits = (token: string): string => (token.startsWith('"') ? token : `"${token}"`);
  return JSON.parse(/\d{16}/.test(json) ? json.replace(/"(?:[^"\\]|\\.)*"|-?\d{16,}/g, keepDigits) : json) as object;
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const [first, ...others] = chunk.value.split("\n");
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  if (rest) yield rest;
}

/** Calls a route with a JSON body. Aborting closes the connection, which stops the computation. */
export async function ask<Route extends keyof Answers>(
  route: Route,
  body: string,
  signal?: AbortSignal,
  onProgress?: (progress: Progress | null) => void,
): Promise<Answers[Route]> {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  let last: ReturnType<typeof parse> | undefined;
  for await (const line of linesOf(await fetch(`api/${route}`, { method: "POST", headers, body, signal }))) {
    const parsed = parse(line);
    if (parsed.progress === undefined) last = parsed;
    else onProgress?.(parsed.progress);
  }
  if (!last) throw new Error("the answer broke off");
  if (last.error) throw new Refusal(last.error);
  return last as Answers[Route];
}

export async function fetchAbout(): Promise<About> {
  const response = await fetch("api/about");
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()) as About;
}
