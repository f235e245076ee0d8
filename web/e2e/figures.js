import assert from "node:assert/strict";

import { click, history, linkTo, open, openExample, playListed, scenario, settle, status } from "./harness.js";

function square(page, row, column) {
  return page.locator(`.easel > .figure [data-spot="${row},${column}"]`);
}

async function pressSquares(page, ...spots) {
  for (const spot of spots) {
    await square(page, ...spot).click();
    await settle(page);
  }
}

function drawn(page) {
  return page.locator(".easel > .figure [role=img], .easel > [role=img]").first().getAttribute("aria-label");
}

async function openToPlay(page, example) {
  await open(page, "#1/rules");
  await click(page, "Play", "radio");
  await openExample(page, example);
}

scenario("tic-tac-toe is played on its grid, up to the move that makes a line", async (page) => {
  await openToPlay(page, "tic-tac-toe");
  assert.deepEqual(await page.locator(".squares small").allInnerTexts(), ["", "a", "b", "c", "1", "2", "3"]);
  assert.match(await status(page), /Your move, as X/);
  await click(page, "Both");
  await page.getByRole("button", { name: /X at b2/ }).hover();
  assert.equal(await page.locator(".square.coming").getAttribute("data-spot"), "1,1");
  await pressSquares(page, [0, 0], [1, 0], [0, 1], [1, 1], [0, 2]);
  assert.match(await status(page), /X wins[^]*X at c1/);
  assert.equal(await drawn(page), "Rows: X X X; O O .; . . .");
  assert.equal(await page.locator(".square.last").getAttribute("data-spot"), "0,2");
});

scenario("a domino takes two clicks, and a bite one", async (page) => {
  await openToPlay(page, "domineering");
  await pressSquares(page, [1, 1]);
  assert.deepEqual(await page.locator(".move > span:not(.mark)").allInnerTexts(), ["b1-b2", "b2-b3"]);
  await pressSquares(page, [2, 1]);
  assert.equal((await history(page))[0], "You b2-b3");

  await openExample(page, "chomp");
  await square(page, 1, 3).hover();
  assert.equal(await page.locator(".square.leaving").count(), 4);
  await pressSquares(page, [1, 3]);
  assert.equal((await history(page))[0], "You bite d2");
});

scenario("a move that splits a part is previewed as its pieces", async (page) => {
  await openToPlay(page, "cutcake");
  await page.getByRole("button", { name: /cut after column 3/ }).hover();
  const widths = await page
    .locator(".preview .squares")
    .evaluateAll((all) => all.map((it) => it.style.getPropertyValue("--columns")));
  assert.deepEqual(widths, ["3", "4"]);
});

scenario("a repeated position is pointed out", async (page) => {
  const rules = 'SIDES = ("Ann", "Ben")\ndef moves(n):\n    yield 1 - n\n';
  await open(page, linkTo("rules", { rules, at: "0", tab: "play" }));
  assert.match(await status(page), /as Ann/);
  assert.doesNotMatch(await status(page), /come up before/);
  await playListed(page);
  assert.match(await status(page), /come up before/);
});

scenario("every example is drawn, and can be played", async (page) => {
  await openToPlay(page, "wythoff");
  for (const name of await page
    .getByLabel("Example")
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value))) {
    await openExample(page, name);
    assert.match(await status(page), /Your move, as [A-Z]/, name);
    assert((await page.locator(".square").count()) > 0, name);
    assert.equal(await page.locator(".position, [role=alert]").count(), 0, name);
  }
});

function playing(body, at) {
  return linkTo("rules", {
    rules: `from grundy import move\ndef moves(p):\n    ${body}\n`,
    at,
    tab: "play",
    side: "both",
  });
}

scenario("a click takes the item under it, though the others then shift or are sorted", async (page) => {
  const sorted =
    "for i, heap in enumerate(p):\n        yield from (tuple(sorted(p[:i] + (left,) + p[i + 1:])) for left in range(heap))";
  for (const [body, at, spot, left] of [
    ["return [p[1:], p[:-1]] if p else []", "abcde", [0, 0], "Rows: b c d e"],
    ["return [p[1:], p[:-1]] if p else []", "3, 9, 3", [0, 1], "Heaps of 9, 3"],
    [sorted, "3, 4, 5", [2, 1], "Heaps of 1, 3, 4"],
    ["return [p - {x} for x in p]", "{1, 2, 3}", [0, 1], "Rows: 1 3"],
  ]) {
    await open(page, playing(body, at));
    await pressSquares(page, spot);
    assert.equal(await drawn(page), left, body);
  }
});

scenario("coordinates follow the names of moves, and moves with no name are told by their cells", async (page) => {
  await open(
    page,
    playing('return [move(("..", "P.", ".."), name="a1-a2")] if p[2] == "P." else []', '["..", "..", "P."]'),
  );
  assert.deepEqual(await page.locator(".squares small").allInnerTexts(), ["", "a", "b", "3", "2", "1"]);
  await open(page, playing('return [("#...", "#...")] if p[0] == "...." else []', '["....", "...."]'));
  assert.equal(await page.locator(".move > span:not(.mark)").innerText(), "# at a1, a2");
  await playListed(page);
  assert.deepEqual(await history(page), ['First → ("#...", "#...")']);
});
