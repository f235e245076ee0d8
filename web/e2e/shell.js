import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";

import {
  click,
  copyWith,
  forget,
  history,
  isFirefox,
  isOnScreen,
  PHONE,
  playListed,
  open,
  scenario,
  settle,
  status,
  writeRules,
} from "./harness.js";

/** Links that people keep. They must open in every later release, so never change them. */
const VERSION_1 = {
  board:
    "#1/board/eJxVykEOgjAQBdCrTP66C4smJnMVwqJAFWJxyHSaYkjv7sqFb_1O7Cl84gzuT-xBDXxxsHgYGFMxGmOSSiqVPJr7Hf93dH0uRvKgSVLZ3tShDQ55nSMYo9gChy3oK4NNS3RQqRnc43bt4OC7O4b2BTlcK6Q",
  soldiers:
    "#1/soldiers/eJwVy7EKwjAQgOFXOf75Dmx0usG1e9fSIdKAUqUliaiUvrtk_IZvZ3vGX5rxcWeLueInpaZvxcnrRzqXTuwqQaUxuFwazxyTUh5zwrmt9Y7yinkpeM3vpO0WfKQ3swFlMOuNSVnwcPwBGtUhYQ",
  heaps:
    "#1/heaps/eJwVzMEKglAQQNFfedz1LHxYQfMr0WLMoURNeY5RiP8erg-cjXmwn7fobWO2EmgWwr-BEtZ7qiUNbh9PF_a7sHStozRTvBBGK_2CRlldeNp40LI2UewR3fTWLLWcEGJCc1UJdrzndGX_A0lnJP0",
  rules:
    "#1/rules/eJwlj0GKwzAQBL8y9MmGOWQPe9iBfUmUg4zGiYk1MiM5bAh5UN6Rjy12bk1DU9UPLHO8a4IcH1iiN8iB0fSvQfB-gWHtAvl6nhh1SgrBUNoFjBz9WiHNV2X4OmuFYPSS6eyrpTtNeSneKJebBks67ql21kswIiLXtrrRcau7zGQx62_A-xXQ01icMk1GHu2snfWnYGDETesb_LH2XXZjQnAAoxUIfsAYymppezXGuSqjxQGyj_D8B1JiToE",
};

scenario("version 1 links open", async (page) => {
  const expected = {
    board: [".part header", /1 × 3[^]*1 × 2, from row 2, column 1[^]*1 × 1, from row 2, column 3/],
    soldiers: ["td.gap", /^2 1$/],
    heaps: [".heap", /^5 counters 6 counters$/],
    rules: [".heap", /^1 counter$/],
  };
  for (const [view, [selector, text]] of Object.entries(expected)) {
    await forget(page);
    await open(page, VERSION_1[view]);
    assert.match((await page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ").trim(), text);
  }
});

scenario("a copied link restores a game, undo included", async (page) => {
  await open(page, "#1/board");
  await page.locator(".move.loss").first().click();
  await settle(page);
  const link = await copyWith(page, "Copy link");
  assert.equal(link, await page.evaluate(() => location.href));
  assert.equal(JSON.parse(inflateSync(Buffer.from(link.split("/").at(-1), "base64url"))).played.length, 1);

  const before = [await history(page), await status(page)];
  assert.equal(before[0].length, 2);
  await forget(page);
  await open(page, new URL(link).hash);
  assert.deepEqual([await history(page), await status(page)], before);
  await click(page, "Undo");
  assert.match(await status(page), /You can win/);
});

scenario("a damaged or newer link says so", async (page) => {
  const changedChecksum = `${VERSION_1.board.slice(0, -4)}AAAA`;
  const links = [
    [VERSION_1.board.slice(0, -20), /damaged/],
    ["#2/board/abc", /newer release/],
    [changedChecksum, /damaged/],
  ];
  for (const [link, words] of links) {
    await forget(page);
    await open(page, link);
    assert.match(await page.getByRole("alert").innerText(), words);
  }
});

scenario("a reload loses no rule text, even from another view", async (page) => {
  const editor = page.getByRole("textbox", { name: "Rules" });
  await open(page, "#1/rules");
  await writeRules(page, "# just typed");
  await page.reload();
  assert.equal(await editor.innerText(), "# just typed");
  await click(page, "Soldiers", "link");
  await page.locator(".battle").waitFor();
  await page.reload();
  await click(page, "Your own game", "link");
  assert.equal(await editor.innerText(), "# just typed");
});

scenario(
  "every view fits a phone, and the theme follows the system until it is switched",
  async (page) => {
    const theme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    for (const link of ["", "#1/board", "#1/soldiers", "#1/heaps", "#1/rules"]) {
      await forget(page);
      await open(page, link);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, link);
    }
    assert.equal(await theme(), "dark");
    await click(page, "Switch to the light theme");
    await page.reload();
    await settle(page);
    assert.equal(await theme(), "light");
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark", when: !isFirefox },
);

scenario(
  "on a phone the result, an error and Cancel are on the screen",
  async (page) => {
    await open(page, "#1/board");
    await page.locator(".cut .badge").first().click({ force: true });
    await settle(page);
    assert(await isOnScreen(page.locator(".status")));
    await playListed(page);
    assert(await isOnScreen(page.locator(".status")));

    await open(page, "#1/rules");
    await writeRules(page, "def moves(:");
    assert(await isOnScreen(page.getByRole("alert")));
    await writeRules(page, "while True:\n    pass\ndef moves(n):\n    return []");
    assert(await isOnScreen(page.getByRole("button", { name: "Cancel" })));
  },
  PHONE,
);
