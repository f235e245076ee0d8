import assert from "node:assert/strict";

import {
  click,
  history,
  isOnScreen,
  linkTo,
  PHONE,
  open,
  paste,
  playOut,
  press,
  scenario,
  settle,
  status,
} from "./harness.js";

async function load(page, input) {
  await open(page, "#1/soldiers");
  await paste(page, input);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await settle(page);
}

function cells(page, selector) {
  return page.locator(selector).allTextContents();
}

scenario("soldiers move by mouse and by keyboard, and the hints win the game", async (page) => {
  await load(page, "3 6 2\nG----R\n-R--G-\nG-R---");
  assert.deepEqual(await cells(page, "td.gap"), ["4", "2", "1"]);
  assert.deepEqual(await cells(page, ".sums td"), ["1", "1", "1"]);

  await click(page, "Row 1, column 1, green soldier");
  await click(page, "Row 1, column 4, move here, loses");
  assert.deepEqual(await cells(page, "td.gap"), ["1", "2", "1"]);
  await press(page, "ArrowDown", "ArrowRight", "Enter");
  // The first soldier attacked, so the second may not retreat to column 6.
  assert.equal(await page.getByRole("button", { name: /move here/ }).count(), 2);
  await press(page, "ArrowLeft");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Row 2, column 4, move here, wins");
  await press(page, "Enter");
  assert.equal((await history(page))[0], "You row 1: 1 → 4, row 2: 5 → 4");
  assert.match(await status(page), /You can win/);

  const followHint = async () => {
    await click(page, "Hint");
    await click(page, "Play it");
  };
  assert.equal(await playOut(page, followHint), "You win!");
});

scenario("a move of fewer than k soldiers is finished by hand, and edits make free rows", async (page) => {
  await load(page, "3 4 2\nG--R\nR-G-\n----");
  await click(page, "Row 1, column 1, green soldier");
  await click(page, "Row 1, column 2, move here, loses");
  await click(page, "Finish move");
  assert.equal((await history(page))[0], "You row 1: 1 → 2");

  await click(page, "Edit", "radio");
  await click(page, "Row 3, column 1");
  assert.deepEqual(await cells(page, ".battle .tag"), ["free for green"]);
  await press(page, "r");
  assert.deepEqual(await cells(page, ".battle .tag"), ["free for red"]);
  assert.match(await status(page), /You lose/);
  await click(page, "Row 2, column 4");
  assert.match(await page.getByRole("alert").innerText(), /at most two soldiers[^]*row 2, column 4/);
  assert.equal(await page.locator(".faulty").getAttribute("aria-label"), "Row 2, column 4, green soldier");
});

scenario("undo and the hint are about the soldier that has just moved", async (page) => {
  await load(page, "3 9 2\nG-------R\n-R----G--\nG--R-----");
  const left = async () => (await page.locator(".cell").first().boundingBox()).x;
  const atFirst = await left();
  await click(page, "Hint");
  await click(page, "Play it");
  const [turn, gaps] = [await history(page), await cells(page, "td.gap")];

  await click(page, "Restart");
  await click(page, "Row 1, column 1, green soldier");
  await click(page, /^Row 1, column 7, move here/);
  await click(page, "Hint");
  // Gaps of 1, 4 and 2 are left, and one more soldier cannot bring every sum to 0 modulo 3.
  assert.match(await page.locator(".hint").innerText(), /Take your steps back/);
  await click(page, "Undo");
  await click(page, "Row 1, column 1, green soldier");
  await click(page, /^Row 1, column 6, move here/);
  await click(page, "Hint");
  assert.match(await page.locator(".hint").innerText(), /Complete the move as row 1: 1 → 6, row 2: 7 → 5/);
  await click(page, "Row 2, column 7, green soldier");
  assert.equal(await page.locator(".cell.hinted .mark").count(), 0);
  await click(page, "Play it");
  assert.match(await status(page), /You can win/);
  assert.equal(await left(), atFirst);

  await click(page, "Undo");
  await click(page, "Undo");
  await page.locator(".open:has(.green)").first().click();
  await click(page, /move here/);
  await click(page, "Undo");
  assert.deepEqual([await history(page), await cells(page, "td.gap")], [turn, gaps]);
});

const TALL = { rows: ["G--------", ...Array(11).fill("G-------R")], k: 3 };

for (const [screen, options] of Object.entries({ desk: {}, phone: PHONE })) {
  scenario(
    `a tall grid keeps its sums and "Finish move" in reach: ${screen}`,
    async (page) => {
      await open(page, linkTo("soldiers", TALL));
      assert(await page.locator(".stage").evaluate((stage) => stage.scrollWidth <= stage.clientWidth));
      await click(page, "Row 2, column 1, green soldier");
      await click(page, /^Row 2, column 2, move here/);
      const finish = page.getByRole("button", { name: "Finish move" });
      assert(await isOnScreen(finish));
      await finish.focus();
      await press(page, "Enter");
      assert.equal((await history(page)).length, 2);
      assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
    },
    options,
  );
}
