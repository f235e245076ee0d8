import type { VNode } from "preact";

import { problem } from "../api/client";
import { writeLink } from "../link";
import type { View } from "../state";
import { ProblemBox } from "../ui/feedback";
import { Icon } from "../ui/icons";

/** The pictures are decoration, on a sheet of 240 by 140. */
const CARDS: { view: View; title: string; text: string; action: string; Art: () => VNode }[] = [
  {
    view: "board",
    title: "Digits Square Board",
    text: "Cut a board of digits against the engine, and see which cuts win.",
    action: "Make a cut",
    Art: BoardArt,
  },
  {
    view: "soldiers",
    title: "Soldiers",
    text: "Attack or retreat, and watch the binary sums that decide the battle.",
    action: "Give an order",
    Art: SoldiersArt,
  },
  {
    view: "heaps",
    title: "Heap games",
    text: "Type a code, zoom through a million values, and get the period proved.",
    action: "Plot a game",
    Art: HeapsArt,
  },
  {
    view: "rules",
    title: "Your own game",
    text: "A few lines of Python give you its values, its formula and an opponent.",
    action: "Write the rules",
    Art: RulesArt,
  },
];

export function Home({ trouble }: { trouble: string | undefined }): VNode {
  return (
    <>
      {trouble && <ProblemBox problem={problem("invalid", trouble)} />}
      <div class="hero">
        <h1>
          Who wins, <em>and why?</em>
        </h1>
        <p>
          Pick a game and play it against an engine that never errs. It shows you every winning move, if you let it.
        </p>
      </div>
      <div class="gallery">
        {CARDS.map(({ view, title, text, action, Art }) => (
          <a key={view} class="card" href={writeLink(view)}>
            <svg class="art" viewBox="0 0 240 140" aria-hidden="true">
              <Art />
            </svg>
            <h2>{title}</h2>
            <p>{text}</p>
            <span class="call">
              {action} <Icon name="arrow" />
            </span>
          </a>
        ))}
      </div>
    </>
  );
}

function BoardArt(): VNode {
  const xOf = (column: number): number => 52 + column * 31 + (column > 1 ? 12 : 0);
  return (
    <g>
      <rect class="sheet" x={35} y={21} width={65} height={98} rx={7} />
      <rect class="sheet" x={109} y={21} width={96} height={98} rx={7} />
      <path class="slice" d="M104.5 12v116" />
      {["27354", "38273", "75327"].flatMap((digits, row) =>
        [...digits].map((digit, column) => (
          <g key={`${row} ${column}`} class={"48".includes(digit) ? "non-prime" : ""}>
            {"48".includes(digit) && <rect x={xOf(column) - 11} y={28 + row * 31} width={22} height={22} rx={6} />}
            <text x={xOf(column)} y={39 + row * 31}>
              {digit}
            </text>
          </g>
        )),
      )}
    </g>
  );
}

function SoldiersArt(): VNode {
  const cellOf = (content: string, row: number, column: number): VNode => (
    <g key={`${row} ${column}`} transform={`translate(${36 + column * 28} ${40 + row * 30})`}>
      <rect class="sheet" x={-13} y={-13} width={26} height={26} rx={5} />
      {content === "G" && <circle class="green" r={10} />}
      {content === "R" && <rect class="red" x={-9.5} y={-9.5} width={19} height={19} rx={4} />}
      {content !== "-" && <text class="letter">{content}</text>}
    </g>
  );
  const rows = ["G----R-", "-R--G--", "--G---R"];
  return <g>{rows.flatMap((cells, row) => [...cells].map((content, column) => cellOf(content, row, column)))}</g>;
}

function HeapsArt(): VNode {
  return (
    <g>
      <path class="axis" d="M84.5 18v104M155.5 18v104" />
      {[..."412814721827".repeat(3)].map((value, heap) => (
        <circle key={heap} class="dot" cx={17 + heap * 5.9} cy={124 - Number(value) * 12} r={3} />
      ))}
    </g>
  );
}

function RulesArt(): VNode {
  return (
    <g class="code">
      <rect class="sheet" x={18} y={21} width={204} height={98} rx={7} />
      <text x={30} y={43}>
        <tspan class="tok-keyword">def</tspan> moves(n):
      </text>
      <text x={44} y={61}>
        <tspan class="tok-keyword">for</tspan> take <tspan class="tok-keyword">in</tspan>{" "}
        <tspan class="tok-number">1, 3, 4</tspan>:
      </text>
      <text x={58} y={79}>
        <tspan class="tok-keyword">if</tspan> take {"<="} n:
      </text>
      <text x={72} y={97}>
        <tspan class="tok-keyword">yield</tspan> n - take
      </text>
    </g>
  );
}
