// On a narrow screen, what must be seen at once goes to a strip at the bottom.
import { type ComponentChildren, createContext, createPortal, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

/** As in the style sheets, where the two columns become one. */
const narrow = matchMedia("(max-width: 1000px)");

/** Null keeps things in place, as in a dialog. */
export const DockContext = createContext<HTMLElement | null>(null);

export function WithDock({ children }: { children: ComponentChildren }): VNode {
  const [dock, setDock] = useState<HTMLElement | null>(null);
  const [isNarrow, setNarrow] = useState(narrow.matches);
  useEffect(() => {
    const follow = (): void => setNarrow(narrow.matches);
    narrow.addEventListener("change", follow);
    return () => narrow.removeEventListener("change", follow);
  }, []);
  // The field that is being typed in stays clear of the dock, however tall that grows.
  useEffect(() => {
    if (!dock) return;
    const observer = new ResizeObserver(() => {
      document.documentElement.style.scrollPaddingBottom = `${dock.offsetHeight + 12}px`;
      if (document.activeElement?.matches("textarea, input[type=text]"))
        document.activeElement.scrollIntoView({ block: "nearest" });
    });
    observer.observe(dock);
    return () => observer.disconnect();
  }, [dock]);
  return (
    <DockContext.Provider value={isNarrow ? dock : null}>
      {children}
      <div class="dock" ref={setDock} />
    </DockContext.Provider>
  );
}

export function Docked({ children }: { children: VNode }): VNode {
  const dock = useContext(DockContext);
  return dock ? createPortal(children, dock) : children;
}
