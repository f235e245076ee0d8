import assert from "node:assert/strict";

import {
  click,
  goTo,
  linkTo,
  history,
  open,
  paste,
  playListed,
  playOut,
  press,
  scenario,
  setSize,
  isFirefox,
  settle,
  status,
} from "./harness.js";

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
  await page.locator(".cut.win .badge").first().hover({ force: true });
  const [one, other] = await page.locator(".worth").allTextContents();
  assert.match(one, /^value \d+$/);
  assert.equal(one, other);
  assert.equal(await playOut(page, () => page.locator(".cut.win .badge").first().click({ force: true })), "You win!");
});

scenario("a pasted case is played by keyboard, with undo, a hint and the other side", async (page) => {
  await open(page, "#1/board");
  await paste(page, "1\n2\n4 3\n1 0\n");
  assert.match(await page.getByRole("alert").innerText(), /digit from 1 to 9[^]*Line 4, column 3/);
  await click(page, "Close");
  await paste(page, TWO_CASES);
  await click(page, "Next case");
  assert.match(await picture(page), /422, 222, 229/);

  await page.locator(".move").first().focus();
  await press(page, "ArrowRight", "Enter");
  const [own, reply] = await history(page);
  assert.match(`${own}; ${reply}`, /^You cut below row 2.*; Engine cut/);
  await click(page, "Undo");
  assert.deepEqual(await history(page), []);

  await click(page, "Second");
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

  for (const side of ["Rows", "Columns"]) await setSize(page, side, 30);
  const padded = await picture(page);
  await click(page, "Random");
  await page.locator(`svg.board:not([aria-label="${padded}"])`).waitFor();
  await settle(page);
  assert.equal(await page.locator(".cut").count(), 58);
  await page.locator(".cut .badge").nth(14).click({ force: true });
  await settle(page);
  assert.equal(await page.locator(".piece").count(), 3);
  assert.deepEqual((await page.locator(".coordinates text").allTextContents()).slice(28, 32), ["29", "30", "1", "2"]);
  assert((await page.locator(".number").count()) >= 2);
  await page.locator(".move").first().hover();
  const [one, other] = await Promise.all((await page.locator(".worth").all()).map((label) => label.boundingBox()));
  assert(one.y + one.height <= other.y || one.x + one.width <= other.x, "the two values overlap");
});

scenario("a click goes to the nearest line, wherever lines cross", async (page) => {
  await open(page, "#1/board");
  await click(page, "Both");
  // In the picture's units, 40 to a cell: around the crossing below row 4 and after column 2.
  const clicks = [
    [87, 160, "below row 4"],
    [73, 161, "below row 4"],
    [80, 153, "right of column 2"],
    [81, 168, "right of column 2"],
  ];
  for (const [x, y, cut] of clicks) {
    const spot = await page
      .locator("svg.board")
      .evaluate((board, at) => new DOMPoint(...at).matrixTransform(board.getScreenCTM()).toJSON(), [x, y]);
    await page.mouse.click(spot.x, spot.y);
    await settle(page);
    assert.deepEqual(await history(page), [`First cut ${cut} in piece 1`]);
    await click(page, "Undo");
  }
});

// Playwright cannot make Firefox count a second click.
scenario(
  "a double click plays one move",
  async (page) => {
    const doubleClick = async (locator) => {
      await locator.hover();
      // The engine has answered before the second click, as it does under a real hand.
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await settle(page);
      }
    };
    await open(page, "#1/board");
    await doubleClick(page.locator(".move").first());
    assert.equal((await history(page)).length, 2);
    await click(page, "Hint");
    await doubleClick(page.getByRole("button", { name: "Play it" }));
    assert.equal((await history(page)).length, 4);
    assert.equal(await page.getByRole("button", { pressed: true }).innerText(), "First");
    assert(await page.getByLabel("Show who wins").isChecked());
  },
  { when: !isFirefox },
);

scenario("a change of sides leaves the history and the result as they were", async (page) => {
  await open(page, linkTo("board", { rows: ["424"] }));
  await playListed(page);
  const ended = [await history(page), await status(page)];
  assert.match(ended[1], /The engine wins/);
  assert.equal(await page.locator(".card .caption").innerText(), "The game is over.");
  await click(page, "Second");
  assert.deepEqual([await history(page), await status(page)], ended);
  await page.reload();
  await settle(page);
  assert.deepEqual([await history(page), await status(page)], ended);

  await click(page, "First");
  await click(page, "Restart");
  await page.getByRole("button", { name: "First" }).focus();
  await press(page, "ArrowRight", "Tab", "Tab", "Enter");
  assert.deepEqual([await history(page), await page.getByRole("button", { pressed: true }).innerText()], [[], "Both"]);
});

scenario("the panel beside an edited board is about that board", async (page) => {
  await open(page, "#1/board");
  const atTheStart = await status(page);
  await playListed(page, "loss");
  await click(page, "Edit", "radio");
  assert.equal(await status(page), atTheStart);
  assert.equal(await page.getByRole("button", { name: "Hint" }).count(), 0);
  await click(page, "Undo");
  assert(await page.getByRole("radio", { name: "Play" }).isChecked());
  await click(page, "Redo");
  assert.equal((await history(page)).length, 2);
});

scenario("pasted cases stay, and a second input replaces the first", async (page) => {
  await open(page, "#1/board");
  await paste(page, "222\n343\n222\n");
  assert.match(await page.getByRole("alert").innerText(), /size of the board is missing/);
  await click(page, "Close");
  await click(page, "Paste input");
  await page.keyboard.insertText(TWO_CASES);
  await click(page, "Load");
  await goTo(page, "Soldiers");
  await goTo(page, "Digits board");
  assert.equal(await page.locator("select option:checked").innerText(), "Case 1 of 2: 3 × 3");
  await click(page, "Next case");
  assert.match(await picture(page), /422, 222, 229/);
  await click(page, "Paste input");
  await page.keyboard.insertText("2\n42\n29");
  await click(page, "Load");
  assert.match(await picture(page), /digits: 42, 29$/);
});

scenario("the page is busy until a pasted input is in place", async (page) => {
  await open(page, "#1/board");
  await click(page, "Paste input");
  await page.keyboard.insertText("2\n42\n29");
  const shownWhenDone = await page.getByRole("dialog").evaluate(
    (dialog) =>
      new Promise((done) => {
        const look = () => dialog.ariaBusy === "true" || done(document.querySelector("svg.board").ariaLabel);
        new MutationObserver(look).observe(dialog, { attributeFilter: ["aria-busy"] });
        dialog.querySelector(".primary").click();
      }),
  );
  assert.match(shownWhenDone, /digits: 42, 29$/);
});
