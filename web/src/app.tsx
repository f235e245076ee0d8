import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";

import type { About } from "./api/types";
import { Paused } from "./api/use-query";
import { writeLink } from "./link";
import type { States, View } from "./state";
import type { Address } from "./store/address";
import type { ViewProps, Workspace } from "./store/workspace";
import { ThemeContext, useTheme } from "./theme";
import { CopyButton } from "./ui/controls";
import { WithDock } from "./ui/dock";
import { Icon } from "./ui/icons";
import { BoardView } from "./views/board/view";
import { HeapsView } from "./views/heaps/view";
import { Home } from "./views/home";
import { RulesView } from "./views/rules/view";
import { SoldiersView } from "./views/soldiers/view";

const MENU: [View, string][] = [
  ["board", "Digits board"],
  ["soldiers", "Soldiers"],
  ["heaps", "Heap games"],
  ["rules", "Your own game"],
];

interface AppProps {
  about: About;
  /** Where the engine runs. */
  place: string;
  workspace: Workspace;
  address: Address;
}

export function App({ about, place, workspace, address }: AppProps): VNode {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [theme, setTheme] = useTheme();
  const { view } = address;
  const otherTheme = theme === "dark" ? "light" : "dark";

  useLayoutEffect(() => {
    address.onChange = redraw;
  }, [address]);
  useEffect(() => {
    const label = MENU.find(([name]) => name === view)?.[1];
    document.title = label ? `${label} · grundy` : "grundy";
    scrollTo(0, 0);
  }, [view]);

  const propsOf = <V extends View>(name: V): ViewProps<States[V]> => ({
    about,
    state: workspace.state(name),
    store: workspace.store(name),
  });

  return (
    <ThemeContext.Provider value={theme}>
      <header class="top">
        <a class="brand" href="#" onClick={() => address.rewrite()}>
          <img src="icon.svg" alt="" width={28} height={28} />
          grundy
        </a>
        <nav aria-label="Games">
          {MENU.map(([name, label]) => (
            <a
              key={name}
              href={writeLink(name)}
              aria-current={name === view ? "page" : undefined}
              onClick={() => address.rewrite()}
            >
              {label}
            </a>
          ))}
        </nav>
        <div class="top-tools">
          {view && <CopyButton label="Copy link" icon="link" quiet text={() => address.rewrite()} />}
          <button class="quiet" aria-label={`Switch to the ${otherTheme} theme`} onClick={() => setTheme(otherTheme)}>
            <Icon name={otherTheme} />
          </button>
        </div>
      </header>
      <main aria-busy={workspace.isTyping}>
        <Paused.Provider value={workspace.isTyping}>
          <WithDock>
            {view === null && <Home trouble={address.trouble} />}
            {view === "board" && <BoardView {...propsOf(view)} />}
            {view === "soldiers" && <SoldiersView {...propsOf(view)} />}
            {view === "heaps" && <HeapsView {...propsOf(view)} />}
            {view === "rules" && <RulesView {...propsOf(view)} workspace={workspace} />}
          </WithDock>
        </Paused.Provider>
      </main>
      <footer>
        grundy {about.version} · {place} · <a href="licences.txt">licences</a>
      </footer>
    </ThemeContext.Provider>
  );
}
