import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  address,
  click,
  editorText,
  fill,
  goTo,
  isFirefox,
  linkTo,
  open,
  openExample,
  scenario,
  settle,
  travel,
  writeRules,
} from "./harness.js";

const MINE = "def moves(n):\n    return range(n)  # mine";
const THEIRS = "def moves(n):\n    return []  # theirs";

function names(page) {
  return page.getByRole("group", { name: "Your drafts" }).getByRole("button").allInnerTexts();
}

async function write(page, text) {
  await writeRules(page, text);
  await settle(page);
}

scenario("a draft outlives an example and the tab, and can be renamed, deleted and brought back", async (page) => {
  await open(page, "#1/rules");
  await write(page, MINE);
  await fill(page, "To", "33");
  await click(page, "Play", "radio");
  await fill(page, "Start from", "4");
  await fill(page, "Draft name", "<b>Nim</b>");
  await openExample(page, "chomp");
  await page.goto(`${address}licences.txt`);
  await page.evaluate(() => sessionStorage.clear());

  await open(page, "#1/rules");
  await click(page, "<b>Nim</b>");
  assert.deepEqual([await editorText(page), await page.getByLabel("Start from").inputValue()], [MINE, "4"]);
  await click(page, "Values", "radio");
  assert.equal(await page.getByRole("textbox", { name: "To" }).inputValue(), "33");
  await click(page, "Delete");
  assert.deepEqual(await names(page), []);
  await click(page, "Undo");
  assert.deepEqual([await names(page), await editorText(page)], [["<b>Nim</b>"], MINE]);
});

scenario(
  "a draft is downloaded, and opens again as a file that Windows saved",
  async (page) => {
    await open(page, "#1/rules");
    await write(page, MINE);
    const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    assert.deepEqual([file.suggestedFilename(), readFileSync(await file.path(), "utf8")], ["My game.py", MINE]);

    const upload = (name, buffer) =>
      page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
    await upload("old.py", Buffer.from("# misère", "latin1"));
    assert.match(await page.getByRole("alert").innerText(), /old.py cannot be read as UTF-8/);
    await upload("My game.py", Buffer.from(`\ufeff${MINE.replace("\n", "\r\n")}`));
    await page.getByRole("button", { name: "My game 2" }).waitFor();
    await settle(page);
    assert.equal(await editorText(page), MINE);
    assert.match(await page.locator(".plot .caption").innerText(), /loses at 1 of 101/);
  },
  { when: !isFirefox },
);

scenario("Back never puts older text over newer", async (page) => {
  await open(page, "#1/rules");
  await goTo(page, "Heap games");
  await goTo(page, "Your own game");
  // There is no pause in which the address could catch up.
  await writeRules(page, MINE);
  await travel(page, -2);
  assert.equal(await editorText(page), MINE);
  await travel(page, 2);
  assert.equal(await editorText(page), MINE);
});

scenario("a link opens beside a draft, and Back closes it unless it was edited", async (page) => {
  await open(page, "#1/rules");
  await write(page, MINE);
  await click(page, "grundy", "link");
  await open(page, linkTo("rules", { rules: THEIRS }));
  assert.deepEqual([await editorText(page), await names(page)], [THEIRS, ["My game"]]);
  await travel(page, -1);
  await travel(page, 1);
  assert.equal(await editorText(page), THEIRS);
  await travel(page, -1);
  await goTo(page, "Your own game");
  assert.equal(await editorText(page), MINE);

  await open(page, linkTo("rules", { rules: THEIRS }));
  await write(page, `${THEIRS}, edited`);
  await travel(page, -1);
  assert.deepEqual([await editorText(page), await names(page)], [`${THEIRS}, edited`, ["My game", "My game 2"]]);
});

scenario("two tabs that edit one draft both keep their text", async (page) => {
  await open(page, "#1/rules");
  await write(page, MINE);
  const other = await page.context().newPage();
  await open(other, "#1/rules");
  await click(other, "My game");
  await write(other, THEIRS);
  await other.close();

  // A move in the older text saves nothing over the newer.
  await click(page, "Play", "radio");
  await write(page, `${MINE} too`);
  assert.deepEqual(await names(page), ["My game", "My game, second tab"]);
  for (const [name, text] of [
    ["My game", THEIRS],
    ["My game, second tab", `${MINE} too`],
  ]) {
    await click(page, name);
    assert.equal(await editorText(page), text);
  }
});

scenario("full storage is reported, and the draft is saved once there is room", async (page) => {
  await open(page, "#1/rules");
  await page.evaluate(() => {
    for (let [size, count] = [1 << 20, 0]; size > 0; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await write(page, MINE);
  assert.match(await page.getByRole("alert").innerText(), /storage is full/);
  await openExample(page, "chomp");
  await page.evaluate(() => localStorage.clear());
  await click(page, "My game");
  assert.deepEqual([await editorText(page), await page.getByRole("alert").count()], [MINE, 0]);
  assert.equal(await page.evaluate(() => localStorage.length), 1);
});

scenario("refused storage is reported, and the page still works", async (page) => {
  const other = await page.context().newPage();
  await other.addInitScript(() => {
    const get = () => {
      throw new DOMException("no", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await open(other, "#1/rules");
  await write(other, MINE);
  assert.match(await other.getByRole("alert").innerText(), /refuses storage/);
  await openExample(other, "chomp");
  await click(other, "My game");
  assert.equal(await editorText(other), MINE);
  await other.close();
});

/** What releases have stored. It must open in every later one, so never change it. */
const STORED = {
  draft: `{"version":1,"name":"Kept","created":1,"state":{"rules":"def moves(n):\\n    return range(n)","at":"3","played":[{"part":0,"text":"3 -> 2"}],"side":"both","tab":"play"}}`,
  tab: `{"hash":"","states":{"board":{"rows":["44"]},"soldiers":{},"heaps":{},"rules":{"rules":"# from before drafts"}}}`,
};

scenario("stored drafts open, and those of a newer release are left alone", async (page) => {
  await page.evaluate(({ draft, tab }) => {
    localStorage.setItem("grundy-rules:1", draft);
    localStorage.setItem("grundy-rules:2", '{"version":2}');
    sessionStorage.setItem("grundy-draft-1", tab);
  }, STORED);
  await open(page, "#1/rules");
  assert.deepEqual([await editorText(page), await names(page)], ["# from before drafts", ["Kept", "My game"]]);
  await click(page, "Kept");
  assert.equal(await page.locator(".heap").innerText(), "2 counters");
  assert.equal(await page.getByText("1 draft from a newer release").count(), 1);
  assert.equal(await page.evaluate(() => localStorage.getItem("grundy-rules:2")), '{"version":2}');
});

scenario("a stale tab neither deletes nor overwrites what another has saved", async (page) => {
  await open(page, "#1/rules");
  await click(page, "New");
  const other = await page.context().newPage();
  await open(other, "#1/rules");
  await click(other, "My game");
  await fill(other, "To", "77");
  await other.close();

  await click(page, "Play", "radio");
  await click(page, "Delete");
  assert.match(await page.getByRole("alert").innerText(), /not deleted/);
  assert.equal(await page.getByRole("textbox", { name: "To" }).inputValue(), "77");
  for (const [button, left] of [
    ["Delete", []],
    ["Undo", ["My game"]],
    ["Redo", []],
  ]) {
    await click(page, button);
    assert.deepEqual(await names(page), left);
  }
});

scenario("the editor's undo and a typed range outlast a visit elsewhere", async (page) => {
  await open(page, "#1/rules");
  await write(page, MINE);
  await fill(page, "To", "55");
  await click(page, "Pairs", "radio");
  await click(page, "Numbers", "radio");
  await page.getByRole("textbox", { name: "Rules" }).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("x");
  await openExample(page, "chomp");
  await goTo(page, "Heap games");
  await travel(page, -1);
  await click(page, "My game");
  await page.getByRole("textbox", { name: "Rules" }).click();
  await page.keyboard.press("ControlOrMeta+Z");
  await settle(page);
  assert.deepEqual(
    [await editorText(page), await page.getByRole("textbox", { name: "To" }).inputValue()],
    [MINE, "55"],
  );
});
