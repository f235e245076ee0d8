import assert from "node:assert/strict";

import {
  click,
  copyWith,
  fill,
  isSite,
  linkTo,
  history,
  openExample,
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
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
  assert.equal(await playOut(page, () => page.locator(".move.win").first().click()), "You win!");
});

scenario("an example from the menu is played to a draw", async (page) => {
  await open(page, "#1/rules");
  await openExample(page, "tic-tac-toe");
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
  assert.match(await copyWith(page, "Copy code"), /^\/\/ .*loses exactly when[^]*bool second_wins\(long long/);
  await page.reload();
  await page.getByRole("radio", { name: "C++", checked: true }).first().waitFor();
});

scenario("an endless run marks the old plot as stale, and can be cancelled", async (page) => {
  const running = (count) => isSite || untilRunning(count);
  await open(page, "#1/rules");
  await writeRules(page, ENDLESS);
  await page.locator(".stale .map").waitFor();
  // Once the rules have been probed, it is the plot that runs.
  await page.locator(".aging:not(.stale) .activity").waitFor();
  assert.equal(await page.locator(".stale .map").count(), 1);
  await running(1);
  await click(page, "Cancel");
  await running(0);
  await page.getByRole("button", { name: "Run again" }).click();
  await running(1);
  // Mending the rules stops it too.
  await writeRules(page, "def moves(pair):\n    return []\n");
  await page.getByText("1,681 of 1,681").waitFor();
  await running(0);
  assert.equal(await page.locator(".stale").count(), 0);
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
  assert.equal((await page.locator(".square").allTextContents()).join(""), markup.replace(" ", ""));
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
  await page.getByRole("alert").filter({ hasText: "how to read the judge's input" }).waitFor();
  await open(page, "#1/soldiers");
  await page.getByText("A program for the judge").click();
  await page.getByText(isSite ? "It was not checked" : "Checked on 200 inputs").waitFor();
  assert.match(await copyWith(page, "Copy program"), /^# Written by grundy[^]*def main/);
});

scenario("new rules get a start and a range that fit them", async (page) => {
  await open(page, "#1/rules");
  await writeRules(page, TAKE_ONE_OR_TWO);
  await settle(page);
  assert.match(await page.locator(".plot .caption").innerText(), /loses at 34 of 101 positions/);
  await click(page, "Play", "radio");
  await writeRules(page, 'def moves(s):\n    return [s[:i] + "-" + s[i + 1:] for i in range(len(s)) if s[i] == "+"]\n');
  await settle(page);
  assert.equal(await page.locator(".move").count(), 8);

  // A start that was typed stays, and one that fits is only offered.
  await fill(page, "Start from", "+-+");
  await writeRules(page, TAKE_ONE_OR_TWO);
  await settle(page);
  assert.equal(await page.getByLabel("Start from").inputValue(), "+-+");
  await click(page, "Start there");
  assert.equal(await page.locator(".heap").innerText(), "12 counters");
});

scenario("the formula tab tells a fault in the rules from a shape that has no formula", async (page) => {
  await open(page, "#1/rules");
  await writeRules(page, "TAKES = [1, 2, 3]\ndef moves(n):\n    if n > 0:\n        yield max(0, n - TAKES[n])\n");
  await click(page, "Formula", "radio");
  assert.match(await page.getByRole("alert").innerText(), /index out of range/);
  assert.equal(
    await page
      .locator(".cm-lintRange-error")
      .allInnerTexts()
      .then((all) => all.join("")),
    "TAKES[n]",
  );
  assert.equal(await page.getByText("No formula fits").count(), 0);
  await openExample(page, "tic-tac-toe");
  assert.match(await page.locator(".empty").innerText(), /No formula is offered/);
  assert.equal(await page.locator(".cm-lintRange-error, [role=alert]").count(), 0);
});

scenario("play that does not end is called that", async (page) => {
  await open(page, "#1/rules");
  await writeRules(page, "def moves(n):\n    yield n - 1\n    yield n - 2\n");
  const alert = await page.getByRole("alert").innerText();
  assert.match(alert, /Play does not seem to end[^]*12 → 11 → [^]*-1988/);
  assert.doesNotMatch(alert, /--\w/);
});

scenario("a typed start and a typed move are read as they are meant, or say why not", async (page) => {
  const unnamed =
    "def moves(p):\n    a, b = p\n    yield from ((x, b) for x in range(a))\n    yield from ((a, y) for y in range(b))\n";
  await open(page, linkTo("rules", { rules: unnamed, at: "60, 80", tab: "play", side: "both" }));
  for (const move of ["[60,80] → [49,80]", "49, 70"]) {
    await fill(page, /Type any/, move);
    await press(page, "Enter");
  }
  await page.locator(".history li").nth(1).waitFor();
  assert.deepEqual(await history(page), ["First [60,80] → [49,80]", "Second [49,80] → [49,70]"]);

  await fill(page, "Start from", "1, 2\n\n  3, 04");
  assert.match(await page.getByRole("alert").innerText(), /Line 3, column 6/);
  assert.equal(await page.locator(".problem mark").innerText(), "04");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /shell/);

  await openExample(page, "domineering");
  await fill(page, "Start from", "....\n....\n....");
  await click(page, "Make them the rows of one board");
  assert.equal(await page.locator(".figure").count(), 1);
  assert.equal(await page.locator(".square").count(), 12);
});

scenario("values say whose move they show", async (page) => {
  await open(page, "#1/rules");
  await openExample(page, "cat-and-mouse");
  assert.equal(await page.getByLabel("this side to move").locator("option:checked").innerText(), "Mouse");
});

scenario("a claim is refuted, mended and proved", async (page) => {
  await open(page, linkTo("rules", { rules: TAKE_ONE_OR_TWO, at: "5", from: "0", to: "9", tab: "proof" }));
  for (const [modulus, verdict] of [
    [4, /^Refuted/],
    [3, /^Proved/],
  ]) {
    await writeRules(page, `def second_wins(n):\n    return n % ${modulus} == 0\n`, "Claim");
    await settle(page);
    assert.match(await page.locator(".verdict").innerText(), verdict);
  }
});

scenario("a partizan start has its value and thermograph", async (page) => {
  await open(page, "#1/rules");
  await openExample(page, "domineering");
  await click(page, "Canonical form", "radio");
  await fill(page, "Start from", '["...", "..."]');
  assert.equal(await page.locator(".form .terms").innerText(), "{2|-1/2}");
  assert.match(
    await page.locator(".thermograph").getAttribute("aria-label"),
    /from 2 and -1\/2 meet at 3\/4, at temperature 5\/4/,
  );
  await fill(page, "Calculate", "^ + * + 1/2 - 1/2");
  assert.equal(await page.locator(".form .terms").nth(1).innerText(), "^*");
});
