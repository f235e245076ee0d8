import type { Ending, Int } from "../api/types";

/** What a move with this result does. */
export const RESULT_WORDS: Record<Ending, string> = { win: "wins", loss: "loses", draw: "draws" };

/** `1,000,000`. */
export function grouped(number: Int): string {
  return BigInt(number).toLocaleString("en");
}

/** `1 move`, `2 moves`. */
export function counted(count: Int, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function signed(number: Int): string {
  return Number(number) > 0 ? `+${number}` : `${number}`.replace("-", "−");
}

/** The engine's messages start in lower case. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function withArrows(text: string): string {
  return text.replaceAll(" -> ", " → ");
}
