import type { VNode } from "preact";

import type { Part } from "../../api/types";
import { useQuery, useSettled } from "../../api/use-query";
import { MoveList } from "../../play/move-list";
import { History, MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { ValuePlot } from "../../plot/value-plot";
import type { HeapsState, ViewProps } from "../../state";
import { Heading, Select, TextField } from "../../ui/controls";
import { Activity } from "../../ui/feedback";
import { grouped } from "../../ui/text";
import { PeriodFacts } from "./period";

const CLASSICS: [title: string, game: string, to: number][] = [
  ["Kayles", "octal:0.77", 200],
  ["Dawson's chess", "octal:0.137", 200],
  ["Take 2, 5 or 7", "subtraction:2,5,7", 100],
  ["0.16", "octal:0.16", 1_000_000],
  ["Officers", "octal:0.6", 1_000_000],
  ["Grundy's game", "grundys-game", 10_000],
];
const RANGES = [100, 200, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
/** Short periods are proved however few heaps are plotted. */
const LEAST_SEARCHED = 5000;
const COUNTERS_DRAWN = 40;

interface Family {
  title: string;
  /** What follows the colon in the game's name. */
  argument?: { label: string; example: string };
  rules: string;
}

const FAMILIES: Record<string, Family | undefined> = {
  octal: {
    title: "Octal game",
    argument: { label: "Code", example: "0.77" },
    rules:
      "The k-th digit after the point says what taking k counters may leave: add 1 for nothing, 2 for one heap and 4 for two.",
  },
  subtraction: {
    title: "Subtraction game",
    argument: { label: "Set", example: "1,3,4" },
    rules: "A move takes from one heap a number of counters that is in the set.",
  },
  "grundys-game": { title: "Grundy's game", rules: "A move splits one heap into two of different sizes." },
};

export function HeapsView({ state, update }: ViewProps<HeapsState>): VNode {
  const [familyName = "", ...rest] = state.game.split(":");
  const family = FAMILIES[familyName];
  const [game, typedHeaps] = [useSettled(state.game), useSettled(state.at)];
  const isSettled = game === state.game;
  const setGame = (next: string, to = state.to): void => update({ game: next, to, played: [] });

  // The period comes first: once it is proved, the plot needs no more computing.
  const period = useQuery("period", isSettled ? { game, to: Math.max(state.to, LEAST_SEARCHED) } : null);
  const plot = useQuery("plot", period.fresh ? { game, to: state.to } : null);
  const { preperiod: start = null, period: length = null } = period.fresh ?? {};
  const match = useMatch("play", { game, at: typedHeaps.replace(/[\s,+]+/g, "\n"), limit: 40 }, state, update);
  const sameProblem = match.query.problem && match.query.problem.message === period.problem?.message;

  return (
    <>
      <Heading title="Heap games">
        Take counters from one heap, or split it, as the code allows. Whoever cannot move loses. The values often end up
        repeating, and then grundy proves it.
      </Heading>
      <div
        class="with-side"
        aria-busy={!isSettled || typedHeaps !== state.at || period.busy || plot.busy || match.query.busy}
      >
        <section class="card stack">
          <div class="tools">
            <Select
              label="Kind"
              value={familyName}
              options={Object.entries(FAMILIES).map(([name, each]) => [name, each?.title ?? name])}
              onChange={(name) => setGame([name, FAMILIES[name]?.argument?.example].filter(Boolean).join(":"))}
            />
            {family?.argument && (
              <TextField
                {...family.argument}
                value={rest.join(":")}
                onChange={(code) => setGame(`${familyName}:${code}`)}
              />
            )}
            <Select
              label="Heaps up to"
              value={state.to}
              options={[...new Set([...RANGES, state.to])].map((to) => [to, grouped(to)])}
              onChange={(to) => update({ to })}
            />
          </div>
          <p class="muted">{family?.rules}</p>
          <div class="chips" role="group" aria-label="Well-known games">
            {CLASSICS.map(([title, name, to]) => (
              <button key={name} class="pill" aria-pressed={name === state.game} onClick={() => setGame(name, to)}>
                {title}
              </button>
            ))}
          </div>
          <div class="stack reserved">
            <Activity query={period} />
            <Activity query={plot} />
            {plot.fresh && (
              <ValuePlot
                keys={{ game }}
                plot={plot.fresh}
                noun="heap"
                period={start !== null && length !== null ? { start, length } : undefined}
                onPick={(at) => update({ at, played: [] })}
              />
            )}
            {plot.fresh && period.fresh && <PeriodFacts found={period.fresh} />}
          </div>
        </section>
        <aside class="card stack">
          <TextField
            label="Heaps to play"
            example="7 12"
            value={state.at}
            onChange={(at) => update({ at, played: [] })}
          />
          {!sameProblem && (
            <MatchPanel match={match} partName="heap">
              <History match={match} partName="heap" />
              <MoveList match={match} partName="heap" picture={(part) => <Heap part={part} />} />
            </MatchPanel>
          )}
        </aside>
      </div>
    </>
  );
}

function Heap({ part }: { part: Part }): VNode {
  const size = part.lines.join("");
  return (
    <span class="heap">
      <small>{`${size} counter${size === "1" ? "" : "s"}`}</small>
      {Number(size) <= COUNTERS_DRAWN && Array.from({ length: Number(size) }, (_, index) => <i key={index} />)}
    </span>
  );
}
