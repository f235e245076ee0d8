// Starts grundy serve and Chromium once, and gives each test a page with no past. scripts/test-web names both programs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

/** Tests wait for states and never for a time, so this only ends a test that has failed. */
const PATIENCE = 60_000;

let server;
let browser;
let tab;
const faults = [];
export let address;

before(async () => {
  const { GRUNDY_PROGRAM, GRUNDY_CHROMIUM } = process.env;
  assert(GRUNDY_PROGRAM && GRUNDY_CHROMIUM, "run these tests with scripts/test-web");
  server = spawn(GRUNDY_PROGRAM, ["serve", "--port", "0", "--max-time", "600"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = createInterface({ input: server.stdout });
  [address] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE) });
  browser = await chromium.launch({ executablePath: GRUNDY_CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext({
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  tab = await context.newPage();
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/** A test that also fails on an uncaught error in the page, or on a request to any other address. */
export function scenario(name, run, { viewport = { width: 1100, height: 800 }, colorScheme = "light" } = {}) {
  test(name, async () => {
    faults.length = 0;
    await tab.setViewportSize(viewport);
    await tab.emulateMedia({ colorScheme });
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

export async function writeRules(page, text) {
  await page.getByRole("textbox", { name: "Rules" }).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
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

/** Clicks a copy button, and returns what it put on the clipboard. */
export async function copyWith(page, name) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await click(page, name);
  await until("the copied text", async () => (await read()) !== "nothing yet");
  return read();
}
