import type { VNode } from "preact";

import type { Ending, Side, Situation } from "../api/types";
import { Docked } from "../ui/dock";
import { Aging, isHeldUp } from "../ui/feedback";
import { Mark } from "../ui/icons";
import { counted, signed } from "../ui/text";
import { isHumans, type Match, moverOf, sideAt } from "./use-match";
import { moveWords } from "./words";

/** The game's own name for the side that moved first (0) or second (1), if it has one. */
export function colourOf(now: Situation | undefined, mover: number): string | undefined {
  return (now?.sides ?? now?.scene?.names)?.[(now.player + moverOf(now, now.played.length) + mover) % 2];
}

export function nameOf(now: Situation, side: Side, mover: number): string {
  if (side !== "both") return isHumans(side, mover) ? "You" : "Engine";
  return colourOf(now, mover) ?? (mover === 0 ? "First" : "Second");
}

interface Words {
  result: Ending | undefined;
  title: string;
  detail: string;
}

function ending(now: Situation, side: Side): Words {
  const stuck = nameOf(now, side, moverOf(now, now.played.length));
  const subject = (name: string): string => (name === "Engine" ? "The engine" : name);
  const detail = now.ends
    ? `The last move, ${moveWords(now.played.at(-1)?.text ?? "")}, ended the game.`
    : `${subject(stuck)} ${stuck === "You" ? "have" : "has"} no move left.`;
  if (now.result === "draw") return { result: "draw", title: "It is a draw", detail };
  const winner = nameOf(now, side, now.result === "first" ? 0 : 1);
  const title = winner === "You" ? "You win!" : `${subject(winner)} wins`;
  return { result: winner === "Engine" ? "loss" : "win", title, detail };
}

function prospect(now: Situation, side: Side, showsOutlook: boolean): Words {
  const turn = moverOf(now, now.played.length);
  const [mover, colour] = [nameOf(now, side, turn), colourOf(now, turn)];
  const title = mover === "You" ? `Your move${colour ? `, as ${colour}` : ""}` : `${mover} to move`;
  if (!showsOutlook || !now.outlook) return { result: undefined, title, detail: "Ask for a hint if you are stuck." };
  const outlook = {
    win: "can win",
    loss: `${mover === "You" ? "lose" : "loses"} against best play`,
    draw: "can hold a draw",
  }[now.outlook];
  const length = now.plies ? `, in ${counted(now.plies, "move")} of both players` : "";
  return { result: now.outlook, title, detail: `${mover} ${outlook}${length}.` };
}

/** Whose move it is and who will win, or who has won. */
export function Status({ match, now }: { match: Match; now: Situation }): VNode {
  const { marks } = match.state;
  // A game that is over keeps the sides that it ended with.
  const side = sideAt(match.state, now.played.length - (now.result ? 1 : 0));
  const showsOutlook = marks || match.hint !== undefined;
  const { result, title, detail } = now.result ? ending(now, side) : prospect(now, side, showsOutlook);
  const figures: [string, string | number | undefined][] = [
    ["Grundy value", showsOutlook && !now.result ? (now.grundy ?? undefined) : undefined],
    ["Best score from here", showsOutlook && !now.result && now.score != null ? signed(now.score) : undefined],
    ...[0, 1].map((who): [string, string | number | undefined] => [nameOf(now, side, who), now.points?.[who]]),
  ];
  const status = (
    <div class={`status ${result ?? ""} ${now.result ? "over" : ""}`} role="status">
      {result && <Mark result={result} />}
      <div class="words">
        <h2>{title}</h2>
        <p>{detail}</p>
        {now.scene?.repeats && <p class="repeats">This position has come up before, so play can go on for ever.</p>}
      </div>
      <dl>
        {figures.map(
          ([label, value], index) =>
            value !== undefined && (
              <div key={index}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </div>
  );
  return isHeldUp(match.query) ? <Aging isStale>{status}</Aging> : <Docked>{status}</Docked>;
}
