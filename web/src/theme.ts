import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";

import { usePreference } from "./store/preference";

export type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Canvases read it, to be drawn again when it changes. */
export const ThemeContext = createContext<Theme>("light");

/** The system's theme, until the user picks one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [chosen, choose] = usePreference<Theme>("grundy-theme", ["light", "dark"]);
  const [systemIsDark, setSystemIsDark] = useState(prefersDark.matches);
  useEffect(() => {
    const follow = (): void => setSystemIsDark(prefersDark.matches);
    prefersDark.addEventListener("change", follow);
    return () => prefersDark.removeEventListener("change", follow);
  }, []);
  const theme = chosen ?? (systemIsDark ? "dark" : "light");
  // Set while rendering, as the children's effects read the colours before this component's would run.
  document.documentElement.dataset.theme = theme;
  return [theme, choose];
}
