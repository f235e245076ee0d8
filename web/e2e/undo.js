import assert from "node:assert/strict";

import {
  click,
  fill,
  goTo,
  history,
  isSite,
  linkTo,
  open,
  openExample,
  playListed,
  press,
  scenario,
  setSize,
  settle,
  travel,
} from "./harness.js";

/** Each way to replace the game that is being played, by view. */
const REPLACEMENTS = {
  board: [
    (page) => click(page, "Random"),
    (page) => setSize(page, "Rows", 2),
    (page) => click(page, "Restart"),
    (page) => open(page, linkTo("board", { rows: ["44"] })),
  ],
  heaps: [
    (page) => page.locator(".plot canvas").click(),
    (page) => click(page, "Dawson's chess"),
    (page) => fill(page, "Code", "0.4"),
    (page) => fill(page, "Heaps to play", "9"),
  ],
  rules: [
    (page) => openExample(page, "chomp"),
    (page) => click(page, "New"),
    (page) => fill(page, "Start from", "3, 3"),
  ],
};

for (const [view, replacements] of Object.entries(REPLACEMENTS)) {
  scenario(`whatever replaces a game can be undone and redone: ${view}`, async (page) => {
    await open(page, `#1/${view}`);
    if (view === "rules") await click(page, "Play", "radio");
    await playListed(page, "loss");
    const game = await history(page);
    assert.equal(game.length, 2);
    for (const replace of replacements) {
      await replace(page);
      await settle(page);
      for (const [button, expected] of [
        ["Undo", game],
        ["Redo", []],
        ["Undo", game],
      ]) {
        await click(page, button);
        assert.deepEqual(await history(page), expected, `${button} ${replace}`);
      }
    }
    await page.reload();
    await settle(page);
    await click(page, "Undo");
    await press(page, "ControlOrMeta+Shift+Z");
    assert.deepEqual(await history(page), game);
  });
}

scenario("a game outlives Back, the chosen preset, and edits to its rules", async (page) => {
  await open(page, "#1/heaps");
  await goTo(page, "Your own game");
  await goTo(page, "Heap games");
  await playListed(page);
  await click(page, "Kayles");
  await travel(page, -2);
  assert.equal((await history(page)).length, 2);

  const rules = "def moves(n):\n    return [n - take for take in (1, 2) if take <= n] ";
  await open(page, linkTo("rules", { rules, at: "20", tab: "play" }));
  await playListed(page);
  await playListed(page);
  await page.getByRole("textbox", { name: "Rules" }).click();
  await press(page, "ControlOrMeta+End", "Space");
  assert.equal((await history(page)).length, 4);
  // For a while the rules have no moves at all.
  await page.keyboard.insertText("* 0");
  await settle(page);
  assert.deepEqual([await history(page), await page.getByText("3 moves short").count()], [[], 1]);
  await press(page, "Backspace", "1");
  assert.equal((await history(page)).length, 4);
});

scenario("hidden cells and a typed set come back", async (page) => {
  await open(page, "#1/board");
  const board = () => page.locator("svg.board").getAttribute("aria-label");
  const before = await board();
  for (const [side, size] of [
    ["Rows", 4],
    ["Columns", 2],
    ["Rows", 5],
    ["Columns", 6],
  ])
    await setSize(page, side, size);
  assert.equal(await board(), before);

  await goTo(page, "Heap games");
  await page.getByLabel("Kind").selectOption("subtraction");
  await fill(page, "Set", "2,9");
  for (const kind of ["octal", "subtraction"]) await page.getByLabel("Kind").selectOption(kind);
  assert.equal(await page.getByRole("textbox", { name: "Set" }).inputValue(), "2,9");
});

scenario(
  "a failed request leaves the position, and can be tried again",
  async (page) => {
    await open(page, "#1/board");
    await playListed(page, "loss");
    await page.evaluate(
      () => ([window.realFetch, window.fetch] = [window.fetch, () => Promise.reject(new TypeError())]),
    );
    await playListed(page);
    assert.match(await page.getByRole("alert").innerText(), /cannot be reached/);
    assert.deepEqual([(await history(page)).length, await page.locator(".piece").count()], [2, 3]);
    await page.evaluate(() => void (window.fetch = window.realFetch));
    await click(page, "Try again");
    assert.equal((await history(page)).length, 4);
  },
  { when: !isSite },
);
