import type { VNode } from "preact";

import type { Ending } from "../api/types";
import { RESULT_WORDS } from "./text";

/** Strokes on a grid of 24. */
export const PATHS = {
  win: "M5 12.5l4.5 4.5L19 7.5",
  loss: "M7 7l10 10M17 7L7 17",
  draw: "M6 9h12M6 15h12",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  restart: "M4 4v5h5M4.5 9A8 8 0 114.2 14",
  hint: "M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0112 0c0 4.5-3 5-3 8z",
  link: "M10 14l4-4M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  light:
    "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 5l-1.4 1.4M5 19l1.4-1.4M19 19l-1.4-1.4",
  dark: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  arrow: "M5 12h14M13 6l6 6-6 6",
  warning: "M12 3.5L22 20H2zM12 10v4M12 17h.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A result as a shape, a colour and a word for screen readers. */
export function Mark({ result }: { result: Ending }): VNode {
  return (
    <span class={`mark ${result}`} role="img" aria-label={RESULT_WORDS[result]}>
      <Icon name={result} />
    </span>
  );
}
