const FOCUSABLE = 'button:enabled, input:enabled, select, textarea, [tabindex="0"]';

/** When the control that has the focus goes away, gives the focus to the nearest one that is left. */
export function keepFocus(root: HTMLElement): void {
  /** The control, and then what surrounded it. */
  let trail: EventTarget[] = [];
  root.addEventListener("focusin", (event) => (trail = event.composedPath()));
  root.addEventListener("pointerdown", () => (trail = []));
  const mend = (): void => {
    const [lost, ...around] = trail.filter((each) => each instanceof HTMLElement);
    if (!lost || (lost.isConnected && !lost.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== lost) return;
    for (const area of around.filter((each) => each.isConnected)) {
      // The whole view has gone, and the next starts from its top.
      if (area.tagName === "MAIN" && !around.some((each) => each.matches(".dock"))) return;
      const preferred = area.querySelector<HTMLElement>("[data-takes-focus]:not(:disabled)");
      const heir = preferred ?? area.querySelector<HTMLElement>(FOCUSABLE);
      if (heir) return heir.focus({ preventScroll: true });
    }
  };
  new MutationObserver(mend).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
