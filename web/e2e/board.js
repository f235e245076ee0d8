import assert from "node:assert/strict";

import { click, history, open, paste, playOut, press, scenario, settle, status } from "./harness.js";

const TWO_CASES = "2\n3\n2 7 5\n2 7 5\n7 7 7\n3\n4 2 2\n2 2 2\n2 2 9\n";

function picture(page) {
  return page.locator("svg.board").getAttribute("aria-label");
}

scenario("a board is won by clicking the cuts marked as winning", async (page) => {
  await open(page, "");
  await click(page, /Digits Square Board/, "link");
  await page.locator(".cut").first().waitFor();
  assert.match(await status(page), /You can win/);
  assert.equal(await page.locator(".cut").count(), 4 + 5);
  await page.locator(".cut.win .badge").first().hover();
  const [one, other] = await page.locator(".worth").allTextContents();
  assert.match(one, /^value \d+$/);
  assert.equal(one, other);
  assert.equal(await playOut(page, () => page.locator(".cut.win .badge").first().click()), "You win!");
});

scenario("a pasted case is played by keyboard, with undo, a hint and the other side", async (page) => {
  await open(page, "#1/board");
  await paste(page, "1\n2\n4 3\n1 0\n");
  assert.match(await page.getByRole("alert").innerText(), /digit from 1 to 9[^]*Line 4, column 3/);
  await click(page, "Close");
  await paste(page, TWO_CASES);
  await click(page, /Case 2/);
  assert.match(await picture(page), /422, 222, 229/);

  await page.locator(".move").first().focus();
  await press(page, "ArrowRight", "Enter");
  const [own, reply] = await history(page);
  assert.match(`${own}; ${reply}`, /^You cut below row 2.*; Engine cut/);
  await click(page, "Undo");
  assert.deepEqual(await history(page), []);

  await click(page, "Second", "radio");
  assert.match((await history(page)).join(), /^Engine cut[^,]*$/);
  await page.getByLabel("Show who wins").uncheck();
  assert.equal(await page.locator(".mark, .badge").count(), 0);
  await click(page, "Hint");
  const hinted = await page.locator(".hint strong").innerText();
  await click(page, "Play it");
  assert((await history(page))[1].startsWith(`You ${hinted}`));
});

scenario("a board is edited, and a random one of 30 by 30 is answered", async (page) => {
  await open(page, "#1/board");
  await paste(page, "2\n22\n22");
  await page.locator(".status.over").waitFor();
  await click(page, "Edit", "radio");
  await page.getByLabel("Row 1, column 2").click();
  await press(page, "4", "0", "9");
  await click(page, "Play", "radio");
  assert.match(await picture(page), /24, 92/);

  for (const side of ["Rows", "Columns"]) {
    await page.getByRole("spinbutton", { name: side }).fill("30");
    await press(page, "Enter");
  }
  const padded = await picture(page);
  await click(page, "Random");
  await page.locator(`svg.board:not([aria-label="${padded}"])`).waitFor();
  await settle(page);
  assert.equal(await page.locator(".cut").count(), 58);
  await page.locator(".cut .badge").nth(14).click();
  await settle(page);
  assert.equal(await page.locator(".piece").count(), 3);
});
