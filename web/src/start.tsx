import { render } from "preact";

import { ask, connect, type Engine, problemOf } from "./api/client";
import { App } from "./app";
import { Address } from "./store/address";
import { Workspace } from "./store/workspace";
import { guardDoubleClicks } from "./ui/double-click";
import { ProblemBox } from "./ui/feedback";
import { keepFocus } from "./ui/focus";

export function start(engine: Engine): void {
  const root = document.getElementById("app") ?? document.body;
  connect(engine);
  guardDoubleClicks();
  keepFocus(root);
  void ask("about", "")
    .then(
      (about) => {
        const workspace = new Workspace(about);
        return <App about={about} place={engine.place} workspace={workspace} address={new Address(workspace)} />;
      },
      (thrown) => <ProblemBox problem={problemOf(thrown)} />,
    )
    .then((page) => {
      root.replaceChildren();
      render(page, root);
    });
}
