import { render } from "preact";

import { Address } from "./address";
import { fetchAbout, problemOf } from "./api/client";
import { App } from "./app";
import { defaultStates } from "./state";
import { ProblemBox } from "./ui/feedback";

const root = document.getElementById("app") ?? document.body;

fetchAbout().then(
  (about) => render(<App about={about} address={new Address(defaultStates(about))} />, root),
  (thrown) => render(<ProblemBox problem={problemOf(thrown)} />, root),
);
