// Names, roles and contrast by axe-core, and where the focus goes.
import assert from "node:assert/strict";

import axe from "axe-core";

import {
  click,
  fill,
  isFirefox,
  isSite,
  open,
  openExample,
  paste,
  PHONE,
  playListed,
  press,
  scenario,
} from "./harness.js";

async function audit(page, where) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
  assert.deepEqual(found, [], where);
}

const when = !isFirefox && !isSite;

for (const [screen, options] of Object.entries({ desk: {}, "dark phone": { ...PHONE, colorScheme: "dark" } })) {
  scenario(
    `axe-core finds nothing in any view: ${screen}`,
    async (page) => {
      for (const link of ["", "#1/soldiers", "#1/heaps", "#1/rules", "#1/board"]) {
        await open(page, link);
        await audit(page, link);
      }
      await playListed(page);
      await click(page, "Hint");
      await audit(page, "a game with a hint");
      await paste(page, "1\n2\n4 3\n1 0\n");
      await audit(page, "the dialog");
      await click(page, "Close");
      await click(page, "Edit", "radio");
      await audit(page, "editing");

      await open(page, "#1/rules");
      await openExample(page, "nim-game-two");
      await fill(page, "Draft name", "Mine");
      for (const tab of ["Formula", "Proof", "Play", "Canonical form"]) {
        await click(page, tab, "radio");
        await audit(page, tab);
      }
      await openExample(page, "tic-tac-toe");
      await click(page, "Play", "radio");
      await playListed(page);
      await audit(page, "a grid");
    },
    { ...options, when },
  );
}

scenario("the focus stays in the game when its control goes away", async (page) => {
  const focused = () => page.evaluate(() => document.activeElement.textContent.trim());
  await open(page, "#1/board");
  await click(page, "Hint");
  await page.getByRole("button", { name: "Play it" }).focus();
  await press(page, "Enter");
  assert.equal(await focused(), "Hint");
});
