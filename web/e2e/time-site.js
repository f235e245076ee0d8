// For the benchmark: node time-site.js FOLDER. Reads lines of [route, body], and puts them to one new worker of the
// site in Chromium. Prints the seconds to load the page, and then a line of [seconds, answer] for each.
import { text } from "node:stream/consumers";

import { askWorker, launchChromium, serveFolder } from "./hosts.js";

const requests = (await text(process.stdin))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const [site, browser] = await Promise.all([serveFolder(process.argv[2]), launchChromium(process.env.GRUNDY_CHROMIUM)]);
try {
  const page = await browser.newPage();
  await page.goto(site.address);
  await page.locator("main").waitFor();
  console.log((await page.evaluate(() => performance.now())) / 1000);
  for (const answer of await askWorker(page, requests)) console.log(`[${answer.milliseconds / 1000},${answer.text}]`);
} finally {
  await browser.close();
  site.stop();
}
