// Starts a host and a browser once, and gives each test a page with no past. scripts/test-web says which.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";

import { launchChromium, launchFirefox, serveFolder, serveProgram } from "./hosts.js";

/** Tests wait for states and never for a time, so this only ends a test that has failed. */
const PATIENCE = Number(process.env.GRUNDY_PATIENCE ?? 60_000);
const { GRUNDY_PROGRAM, GRUNDY_SITE, GRUNDY_BROWSER } = process.env;
export const isSite = Boolean(GRUNDY_SITE);
export const isFirefox = /firefox/i.test(GRUNDY_BROWSER);
export const PHONE = { viewport: { width: 390, height: 720 } };

let host;
let browser;
let tab;
const faults = [];
export let address;

before(async () => {
  assert(GRUNDY_PROGRAM && GRUNDY_BROWSER, "run these tests with scripts/test-web");
  host = await (isSite
    ? serveFolder(GRUNDY_SITE)
    : serveProgram(GRUNDY_PROGRAM, "--max-time=600", "--max-memory=300M"));
  address = host.address;
  browser = await (isFirefox ? launchFirefox : launchChromium)(GRUNDY_BROWSER);
  const context = await browser.newContext(isFirefox ? {} : { reducedMotion: "reduce" });
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "request",
    (request) => request.url().startsWith(address) || !/^http/.test(request.url()) || faults.push(request.url()),
  );
  tab = await context.newPage();
});

after(async () => {
  host?.stop();
  await browser?.close();
});

/** A test that also fails on an uncaught error in the page, or on a request to any other address. */
export function scenario(
  name,
  run,
  { viewport = { width: 1280, height: 800 }, colorScheme = "light", when = true } = {},
) {
  if (!when) return;
  test(name, async () => {
    faults.length = 0;
    await tab.setViewportSize(viewport);
    if (!isFirefox) await tab.emulateMedia({ colorScheme });
    await forget(tab);
    await run(tab);
    assert.deepEqual(faults, []);
  });
}

/** Leaves the page, and clears what it stored. A new tab would do the same, but cost a new process. */
export async function forget(page) {
  await page.goto(`${address}licences.txt`);
  await page.evaluate(() => [sessionStorage, localStorage].forEach((storage) => storage.clear()));
}

/** Waits until the page shows the answer to everything that it has asked. */
export async function settle(page) {
  await page.waitForFunction(() => document.querySelector("main") && !document.querySelector("[aria-busy=true]"));
}

export async function open(page, link) {
  await page.goto(address + link);
  await settle(page);
}

export async function click(page, name, role = "button") {
  await page
    .getByRole(role, { name, exact: typeof name === "string" })
    .first()
    .click();
  await settle(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settle(page);
  }
}

export async function fill(page, label, text) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await settle(page);
}

export async function setSize(page, side, size) {
  await page.getByRole("spinbutton", { name: side }).selectText();
  await page.keyboard.type(`${size}`);
  await press(page, "Enter");
}

export async function writeRules(page, text, editor = "Rules") {
  await page.getByRole("textbox", { name: editor }).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

export function editorText(page) {
  return page
    .getByRole("textbox", { name: "Rules" })
    .evaluate((editor) => [...editor.children].map((line) => line.textContent).join("\n"));
}

export async function openExample(page, name) {
  await page.getByLabel("Example").selectOption(name);
  await settle(page);
}

/** Clicks the first listed move with this result. */
export async function playListed(page, result = "") {
  await page
    .locator(`.move${result && `.${result}`}`)
    .first()
    .click();
  await settle(page);
}

export async function goTo(page, view) {
  await click(page, view, "link");
  await page.locator("[aria-current]", { hasText: view }).waitFor();
  await settle(page);
}

/** Goes so many entries through the browser's history, one at a time. */
export async function travel(page, steps) {
  for (let step = 0; step < Math.abs(steps); step++) {
    const go = (by) =>
      new Promise((arrived) => (addEventListener("popstate", () => arrived(), { once: true }), window.history.go(by)));
    await page.evaluate(go, Math.sign(steps));
    await settle(page);
  }
}

export function linkTo(view, state) {
  return `#1/${view}/${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

export async function isOnScreen(locator) {
  const [box, { width, height }] = [await locator.boundingBox(), locator.page().viewportSize()];
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1 && box.y + box.height <= height + 1;
}

export async function paste(page, input) {
  await click(page, "Paste input");
  await page.getByRole("textbox", { name: "Input" }).fill(input);
  await click(page, "Load");
}

export function status(page) {
  return page.locator(".status").innerText();
}

/** The moves played, the first first, as `Engine cut below row 1`. */
export async function history(page) {
  const lines = await page.locator(".history li").allInnerTexts();
  return lines.map((line) => line.replace(/^\d+/, "").replace(/\s+/g, " ").trim()).reverse();
}

/** Calls `move` until the game ends, and returns the verdict. */
export async function playOut(page, move) {
  for (let turn = 0; turn < 50 && (await page.locator(".status.over").count()) === 0; turn++) {
    await move();
    await settle(page);
  }
  return page.locator(".status.over h2").innerText();
}

async function until(what, isDone) {
  const deadline = Date.now() + PATIENCE;
  while (!(await isDone())) {
    assert(Date.now() < deadline, `never came: ${what}`);
    await sleep(20);
  }
}

export function untilRunning(count) {
  const running = async () => (await (await fetch(`${address}api/status`)).json()).running;
  return until(`${count} computations`, async () => (await running()) === count);
}

/** Clicks a copy button, and returns what it gave the clipboard, which a test may not read in every browser. */
export async function copyWith(page, name) {
  await page.evaluate(() => {
    window.copied = undefined;
    navigator.clipboard.writeText = async (text) => void (window.copied = text);
  });
  await click(page, name);
  return (await page.waitForFunction(() => window.copied)).jsonValue();
}
