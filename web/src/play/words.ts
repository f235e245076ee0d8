// What to call a move. The engine writes one that has no name as two positions in JSON.
import { withArrows } from "../ui/text";
import { type Axes, nameOfSpot } from "./axes";
import type { Changes } from "./cells";

const LONGEST_PAIR = 24;
const MOST_CELLS_NAMED = 4;
const IN_PYTHON: Record<string, string | undefined> = {
  '{"set":[': "{",
  "]}": "}",
  "[": "(",
  "]": ")",
  ",": ", ",
  null: "None",
  true: "True",
  false: "False",
};

export function hasNoName(text: string): boolean {
  return /^[[{"].* -> /s.test(text);
}

/** A long position is given only as the move leaves it. */
export function moveWords(text: string): string {
  if (!hasNoName(text) || text.length <= LONGEST_PAIR) return withArrows(text);
  const [, left = text] = /^(?:"(?:[^"\\]|\\.)*"|[^"])*? -> (.*)$/s.exec(text) ?? [];
  return `→ ${left.replace(/\{"set":\[|"(?:[^"\\]|\\.)*"|\]\}|[[\],]|null|true|false/g, (token) => IN_PYTHON[token] ?? token)}`;
}

/** `# at b1, b2`, if a few cells tell the move. */
export function changeWords(changes: Changes, axes: Axes): string | undefined {
  if (changes.size > MOST_CELLS_NAMED) return undefined;
  const at = (content: string | undefined): string =>
    [...changes].flatMap(([spot, next]) => (next === content ? nameOfSpot(spot, axes) : [])).join(", ");
  const each = (content: string | undefined): string =>
    content?.trim() ? `${content} at ${at(content)}` : `clear ${at(content)}`;
  return [...new Set(changes.values())].map(each).join("; ");
}
