import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

const THEME_KEY = "grundy-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Canvases read it, to be drawn again when it changes. */
export const ThemeContext = createContext<Theme>("light");

function chosenTheme(): Theme | undefined {
  try {
    const stored = localStorage.getItem(THEME_KEY);
    return stored === "light" || stored === "dark" ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** The system's theme, until the user picks one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [chosen, setChosen] = useState(chosenTheme);
  const [systemIsDark, setSystemIsDark] = useState(prefersDark.matches);
  useEffect(() => {
    const follow = (): void => setSystemIsDark(prefersDark.matches);
    prefersDark.addEventListener("change", follow);
    return () => prefersDark.removeEventListener("change", follow);
  }, []);
  const theme = chosen ?? (systemIsDark ? "dark" : "light");
  // Set while rendering, as the children's effects read the colours before this component's would run.
  document.documentElement.dataset.theme = theme;
  const choose = (next: Theme): void => {
    setChosen(next);
    try {
      localStorage.setItem(THEME_KEY, next);
    } catch {
      // The choice then lasts as long as the page.
    }
  };
  return [theme, choose];
}
