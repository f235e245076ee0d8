import assert from "node:assert/strict";

import {
  click,
  copyWith,
  fill,
  open,
  playOut,
  press,
  scenario,
  settle,
  status,
  untilRunning,
  writeRules,
} from "./harness.js";

const TAKE_ONE_OR_TWO = "def moves(n):\n    for take in (1, 2):\n        if take <= n:\n            yield n - take\n";
const ENDLESS = "def moves(n):\n    while True:\n        pass\n    yield n\n";

scenario("a pair is picked on the map, and won", async (page) => {
  await open(page, "#1/rules");
  await page.locator(".map canvas").focus();
  await press(page, "ArrowRight", "ArrowUp", "ArrowUp");
  assert.equal(await page.locator(".map output").innerText(), "(1, 2): the player to move loses, value 0");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  assert.equal(await page.getByLabel("Start from").inputValue(), "4, 5");
  assert.equal(await playOut(page, () => page.locator(".move.win").first().click()), "You win!");
});

scenario("an example from the menu is played to a draw", async (page) => {
  await open(page, "#1/rules");
  await page.getByLabel("Example").selectOption("tic-tac-toe");
  await settle(page);
  assert.equal(await page.getByRole("button", { name: /^draws X at/ }).count(), 9);
  assert.equal(await playOut(page, () => page.locator(".move.draw").first().click()), "It is a draw");
});

scenario("an error is underlined in place, and once fixed gives a plot and a formula", async (page) => {
  await open(page, "#1/rules");
  await click(page, "Numbers", "radio");
  await fill(page, "To", "29");
  await writeRules(page, TAKE_ONE_OR_TWO.replace("yield n - take", '_ = "🎲"; yield n - tak'));
  await settle(page);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "tak");
  assert.match(await page.getByRole("alert").innerText(), /name tak[^]*Line 4/);

  await press(page, "ArrowUp", "End", "e");
  assert.equal(await page.locator(".cm-lintRange-error, [role=alert]").count(), 0);
  assert.match(await page.locator(".plot .caption").innerText(), /loses at 10 of 30 positions/);

  await click(page, "Formula", "radio");
  assert.match(await page.locator(".formula").first().innerText(), /Who wins[^]*3[^]*proved/);
  await click(page, "C++", "radio");
  assert.match(await copyWith(page, "Copy code"), /bool second_wins\(long long/);
});

scenario("cancelling an endless run stops the computation", async (page) => {
  await open(page, "#1/rules");
  await writeRules(page, ENDLESS);
  await page.getByRole("progressbar").waitFor();
  await untilRunning(1);
  await click(page, "Cancel");
  await untilRunning(0);
  await page.getByRole("button", { name: "Run again" }).click();
  await untilRunning(1);
  // So does mending the rules.
  await writeRules(page, "def moves(pair):\n    return []\n");
  await page.locator(".map").waitFor();
  await untilRunning(0);
});

scenario("users' text stays text", async (page) => {
  const markup = "<b id=injected>bold</b>";
  await open(page, "#1/rules");
  await click(page, "Play", "radio");
  await writeRules(
    page,
    `from grundy import move\ndef moves(p):\n    assert p != 1, "${markup}"\n    if p:\n        yield move("", name=p)\n`,
  );
  await fill(page, "Start from", `"${markup}"`);
  assert.equal(await page.locator(".position").innerText(), markup);
  await click(page, "Hint");
  assert.equal(await page.locator("#injected").count(), 0);
  await click(page, "Play it");
  assert.match(await status(page), /You win/);
  assert((await page.locator(".history").innerText()).includes(markup));
  await fill(page, "Start from", "1");
  assert((await page.getByRole("alert").innerText()).includes(markup));
  assert.equal(await page.locator("#injected").count(), 0);
});

scenario("the program for the judge is checked, and can be copied", async (page) => {
  await open(page, "#1/rules");
  await click(page, "Program", "radio");
  await writeRules(page, TAKE_ONE_OR_TWO);
  await page.getByRole("alert").filter({ hasText: "does not define read" }).waitFor();
  await open(page, "#1/soldiers");
  await page.getByText("A program for the judge").click();
  await page.getByText("Checked on 200 inputs").waitFor();
  assert.match(await copyWith(page, "Copy program"), /^# Written by grundy[^]*def main/);
});
