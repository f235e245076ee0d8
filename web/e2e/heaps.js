import assert from "node:assert/strict";

import { click, fill, history, open, playOut, press, scenario, settle } from "./harness.js";

scenario("a typed code gets its period, and its game is won", async (page) => {
  await open(page, "#1/heaps");
  await fill(page, "Code", "0.18");
  assert.match(await page.getByRole("alert").innerText(), /not a digit from 0 to 7/);
  await fill(page, "Code", ".137");
  assert.equal(await page.locator(".period h2").innerText(), "Period 34, from heap 52 on");
  await fill(page, "Heaps to play", "7, 5");
  assert.equal(await playOut(page, () => page.locator(".move.win").first().click()), "You win!");
});

scenario("a million heaps zoom down to single values", async (page) => {
  await open(page, "#1/heaps");
  await page.getByLabel("Heaps up to").selectOption({ label: "1,000,000" });
  await settle(page);
  assert.equal(await page.locator(".plot output").innerText(), "Heaps 0 to 1,000,000");
  await page.locator(".plot canvas").focus();
  for (let step = 0; step < 15; step++) await page.keyboard.press("+");
  await page.locator('.plot[data-per-column="1"]').waitFor();
  await press(page, "ArrowRight");
  // Kayles ends up as 4 1 2 8 1 4 7 2 1 8 2 7, and 500,001 is 9 modulo 12.
  assert.equal(await page.locator(".plot output").innerText(), "Heap 500,001: value 8");
  await press(page, "Enter");
  assert.equal(await page.getByLabel("Heaps to play").inputValue(), "500001");
});

scenario("a heap beyond the reach of a double keeps every digit", async (page) => {
  await open(page, "#1/heaps");
  await fill(page, "Heaps to play", "999999999999999999");
  await click(page, "Both");
  await fill(page, /Type any/, "take 3");
  await click(page, "Play");
  assert.match(await page.getByRole("alert").innerText(), /not a legal move/);
  await fill(page, /Type any/, "take 1");
  await click(page, "Play");
  await page.locator(".history").waitFor();
  assert.equal(await page.locator(".heap").innerText(), "999999999999999998 counters");
  assert.equal((await history(page)).length, 1);
});

scenario("winning moves are listed, however far down they lie", async (page) => {
  await open(page, "#1/heaps");
  for (const heap of ["200", "100001"]) {
    await fill(page, "Heaps to play", heap);
    assert.match(await page.locator(".move").first().getAttribute("class"), /win/, heap);
  }
});

scenario("advice works in the field that it is about", async (page) => {
  await open(page, "#1/heaps");
  await fill(page, "Code", "77");
  assert.match(await page.getByRole("alert").innerText(), /as in 0\.77$/);
  await fill(page, "Code", "0.77");
  for (const heaps of ["1,000", "07"]) {
    await fill(page, "Heaps to play", heaps);
    assert.match(await page.getByRole("alert").innerText(), /leading zero\s+Hint: write plain whole numbers/);
    assert.equal(await page.locator(".stale .status").count(), 1);
  }
});

scenario("counters are taken by clicking them", async (page) => {
  await open(page, "#1/heaps");
  await click(page, "Both");
  await page.locator('[data-spot="0,2"]').first().click();
  await settle(page);
  assert.deepEqual(
    await page
      .locator(".heap")
      .allInnerTexts()
      .then((all) => all.map((text) => parseInt(text)).sort()),
    [12, 2, 4],
  );
});
