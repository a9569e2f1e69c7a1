// The page's size, and the time that its script takes for a frame while four computers play Nibbles.
// The time is the main thread's own, so it leaves out the browser's rasterising and other programs.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { PAGE, launchBrowser, openTab } from "../web/support.js";

const WARM_UP_FRAMES = 300;
const FRAMES = 1200;

async function measure(browser, width, height) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const options = { p1: "hard", p2: "hard", p3: "hard", p4: "hard", to: 9, width, height };
  const settings = Object.fromEntries(
    Object.entries(options).map(([name, value]) => [`nibbles.duel.${name}`, value]),
  );
  const tab = await openTab(context, { settings, hasRealClock: true, prepare: countPictures });
  await tab.choose("Nibbles");
  await tab.until(() => document.body.dataset.scene === "title");
  await tab.choose("Duel", "Play");
  const session = await context.newCDPSession(tab.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function sampleAfter(frames) {
    const pictures = await tab.page.evaluate((count) => window.afterPictures(count), frames);
    const { metrics } = await session.send("Performance.getMetrics");
    return { pictures, seconds: metrics.find(({ name }) => name === "ScriptDuration").value };
  }
  const [start, end] = [await sampleAfter(WARM_UP_FRAMES), await sampleAfter(FRAMES)];
  const snakes = (await tab.game()).score.length;
  const each = ((end.seconds - start.seconds) * 1000) / (end.pictures - start.pictures);
  console.log(
    `page, ${snakes} snakes on ${width}x${height}: ${each.toFixed(2)} ms of script a frame`,
  );
  await context.close();
}

// Runs in the page. Each picture is one frame later than the last, however long it really took.
function countPictures() {
  const request = window.requestAnimationFrame.bind(window);
  let pictures = 0;
  let goal = { pictures: Infinity };
  window.requestAnimationFrame = (callback) =>
    request(() => {
      callback(++pictures * 16.743);
      if (pictures === goal.pictures) {
        goal.resolve(pictures);
      }
    });
  window.afterPictures = (count) =>
    new Promise((resolve) => (goal = { pictures: pictures + count, resolve }));
}

console.log(`page: ${gzipSync(readFileSync(PAGE)).length} bytes gzipped`);
const browser = await launchBrowser();
try {
  await measure(browser, 20, 17);
  await measure(browser, 40, 34);
} finally {
  await browser.close();
}
