import type { VNode } from "preact";

import type { Problem } from "../../api/types";
import { reworded, useQuery } from "../../api/use-query";
import { MoveList } from "../../play/move-list";
import { MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { ValuePlot } from "../../plot/value-plot";
import { type HeapsState, NEW_GAME } from "../../state";
import type { ViewProps } from "../../store/workspace";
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
const HEAPS_ADVICE = "write plain whole numbers with spaces between them, as in 1000 7";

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

/** The engine words its hints for a game's whole name, and for one position a line. */
function forTheFields({ hint, place }: Problem): Partial<Problem> {
  return { place: null, hint: place ? HEAPS_ADVICE : (hint?.replace(/\b(octal|subtraction):/g, "") ?? null) };
}

export function HeapsView({ state, store }: ViewProps<HeapsState>): VNode {
  const { game, others } = state;
  const [familyName = "", ...rest] = game.split(":");
  const family = FAMILIES[familyName];
  const choose = (next: string, to = state.to): void => {
    if (next === game) return store.update({ to });
    store.replace("the change of game", { ...NEW_GAME, game: next, to, others: { ...others, [familyName]: game } });
  };
  const chooseKind = (name: string): void =>
    choose(others[name] ?? [name, FAMILIES[name]?.argument?.example].filter(Boolean).join(":"));

  // The period comes first: once it is proved, the plot needs no more computing.
  const period = reworded(useQuery("period", { game, to: Math.max(state.to, LEAST_SEARCHED) }), forTheFields);
  const plot = useQuery("plot", period.fresh ? { game, to: state.to } : null);
  const { preperiod: start = null, period: length = null } = period.fresh ?? {};
  const setup = { game, at: state.at.replace(/[\s,+]+/g, "\n"), limit: 40, wins: state.marks ? 10 : 0, figures: true };
  const match = useMatch("play", setup, state, store);
  const isToldAlready = match.query.problem?.message === period.problem?.message;
  const query = isToldAlready ? { ...match.query, problem: undefined } : reworded(match.query, forTheFields);

  return (
    <>
      <Heading title="Heap games">
        Take counters from one heap, or split it, as the code allows. Whoever cannot move loses. The values often end up
        repeating, and then grundy proves it.
      </Heading>
      <div class="with-side" aria-busy={period.busy || plot.busy || query.busy}>
        <section class="card stack">
          <div class="tools">
            <Select
              label="Kind"
              value={familyName}
              options={Object.entries(FAMILIES).map(([name, each]) => [name, each?.title ?? name])}
              onChange={chooseKind}
            />
            {family?.argument && (
              <TextField
                {...family.argument}
                value={rest.join(":")}
                onChange={(code) => store.type({ ...NEW_GAME, game: `${familyName}:${code}` }, "the typed code")}
              />
            )}
            <Select
              label="Heaps up to"
              value={state.to}
              options={[...new Set([...RANGES, state.to])].map((to) => [to, grouped(to)])}
              onChange={(to) => store.update({ to })}
            />
          </div>
          <p class="muted">{family?.rules}</p>
          <div class="chips" role="group" aria-label="Well-known games">
            {CLASSICS.map(([title, name, to]) => (
              <button key={name} class="pill" aria-pressed={name === state.game} onClick={() => choose(name, to)}>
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
                onPick={(at) => store.replace("the click on the plot", { ...NEW_GAME, at })}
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
            onChange={(at) => store.type({ ...NEW_GAME, at }, "the typed heaps")}
          />
          {/\d,[1-9]\d\d\b/.test(state.at) && (
            <p class="muted">A comma separates heaps. Write one large heap without it.</p>
          )}
          <MatchPanel match={{ ...match, query }} partName="heap">
            <MoveList match={match} partName="heap" />
          </MatchPanel>
        </aside>
      </div>
    </>
  );
}
