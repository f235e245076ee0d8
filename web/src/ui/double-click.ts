// A click that plays or opens something changes what lies under the pointer, so a double click must act once.

let isAbsorbing = false;

/** Makes the later clicks of the present double click do nothing. */
export function absorbDoubleClick(): void {
  isAbsorbing = true;
}

export function guardDoubleClicks(): void {
  const guard = (event: MouseEvent): void => {
    if (event.detail <= 1 && event.type === "mousedown") isAbsorbing = false;
    if (event.detail <= 1 || !isAbsorbing) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}
