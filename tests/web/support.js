// Opens a built page in Chromium. The display's clock is in the test's hands, so nothing happens
// between calls of `frames`, and no test depends on how fast it runs.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { FRAME_TIME } from "../../src/ports/web/machine.js";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const BUILD = resolve(process.env.BUILD ?? "build");
export const PAGE = join(BUILD, "web/index.html");

const phone = { hasTouch: true, isMobile: true, deviceScaleFactor: 3 };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PORTRAIT = { ...phone, viewport: { width: 390, height: 750 } };
export const LANDSCAPE = { ...phone, viewport: { width: 844, height: 360 } };

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "there is no chromium on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// Runs in the page, before its own script.
function takeOverClock(seed) {
  let waiting = [];
  let now = 0;
  window.afterRealPicture = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.showPictures = (count, interval) => {
    for (let i = 0; i < count; i++) {
      const callbacks = waiting;
      waiting = [];
      now += interval;
      callbacks.forEach((callback) => callback(now));
    }
  };
  Math.random = () => seed / 2 ** 32;
}

// A hair over a frame, so that rounding never makes a picture miss its frame.
const PICTURE_TIME = FRAME_TIME + 1e-6;

export class Tab {
  /** Uncaught errors, and requests for anything but the page. */
  faults = [];

  /** `page` is Playwright's. */
  constructor(page) {
    this.page = page;
  }

  async load(url) {
    await (url === undefined ? this.page.reload() : this.page.goto(url));
    await this.until(() => window.twobit !== undefined);
  }

  /** Waits for something that takes real time, such as reading a file. */
  until(predicate, argument) {
    return this.page.waitForFunction(predicate, argument, { polling: 10 });
  }

  frames(count = 1, interval = PICTURE_TIME) {
    return this.page.evaluate((values) => window.showPictures(...values), [count, interval]);
  }

  /** Runs frames until the scene's activity is this one. */
  async framesUntil(activity, most = 20000) {
    const reached = await this.page.evaluate(
      ([wanted, left, interval]) => {
        while (left-- > 0 && document.body.dataset.activity !== wanted) {
          window.showPictures(1, interval);
        }
        return document.body.dataset.activity;
      },
      [activity, most, PICTURE_TIME],
    );
    assert.equal(reached, activity);
  }

  /** Presses and releases each key, with a frame after it. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Moves the cursor down to the line that begins with these words. */
  async moveTo(words) {
    const { lines, cursor } = await this.scene();
    const target = lines.findIndex((line) => line.text.startsWith(words));
    assert.ok(target >= 0, `no "${words}" among ${JSON.stringify(lines)}`);
    for (let at = cursor; at !== target; at = (await this.scene()).cursor) {
      await this.press(at < target ? "ArrowDown" : "ArrowUp");
    }
  }

  /** Chooses each line in turn, with the keyboard. */
  async choose(...lines) {
    for (const words of lines) {
      await this.moveTo(words);
      await this.press("Enter");
    }
  }

  /** Puts fingers down, moves them or lifts them. Each point is `[x, y]`. */
  async touch(type, ...points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.page.evaluate(() => new Promise(window.afterRealPicture));
  }

  async tap(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    await this.page.touchscreen.tap(x + width / 2, y + height / 2);
    await this.page.evaluate(() => new Promise(window.afterRealPicture));
    await this.frames();
  }

  /** As when another tab comes to the front. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
  }

  /** The `Scene` of machine.js. */
  scene() {
    return this.page.evaluate(() => window.twobit.describe());
  }

  /** The `Inspection` of machine.js, or null if no game is on screen. */
  game() {
    return this.page.evaluate(() => window.twobit.inspect());
  }

  /** The menu, as a screen reader finds it. */
  lines() {
    return this.page.locator("#lines > * > :first-child").allTextContents();
  }

  status() {
    return this.page.locator("#status").textContent();
  }

  async notices() {
    return (await this.page.locator("#notice-list p").allTextContents()).join("\n");
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Opens a path, or a `{ name, text }`, and waits until it is on screen or refused. */
  async openFile(file) {
    const { name = "file", text } = typeof file === "string" ? {} : file;
    const buffer = text === undefined ? undefined : Buffer.from(text);
    const before = await this.page.evaluate(() => JSON.stringify(window.twobit.inspect()));
    await this.page.evaluate(() => document.getElementById("dismiss").click());
    await this.page.setInputFiles("#chooser", buffer ? { name, mimeType: "text/plain", buffer } : file);
    await this.until(
      (old) =>
        document.querySelector("#notice-list p") || JSON.stringify(window.twobit.inspect()) !== old,
      before,
    );
    await this.frames();
  }

  /** Returns the name and the text of the last game's replay. */
  async download() {
    const started = this.page.waitForEvent("download");
    await this.page.click("#download");
    const download = await started;
    const path = await download.path();
    return { name: download.suggestedFilename(), path, text: readFileSync(path, "utf8") };
  }
}

/**
 * Opens one more tab in a browser's context.
 * - `file` or `url`: the page.
 * - `seed`: that of every game.
 * - `settings`, like `{ "pong.modern.to": 1 }`, and `stored`, by whole keys: put in storage first.
 * - `prepare`: a function that runs in the page before its own script.
 * - `hasRealClock`: leaves the display's clock alone.
 */
export async function openTab(context, options = {}) {
  const { file = PAGE, url = pathToFileURL(resolve(file)).href, seed = 1 } = options;
  const tab = new Tab(await context.newPage());
  tab.page.on("pageerror", (error) => tab.faults.push(error.stack));
  tab.page.on("console", (entry) => entry.type() === "error" && tab.faults.push(entry.text()));
  tab.page.on("request", (request) => request.url() !== url && tab.faults.push(request.url()));
  const stored = { ...options.stored };
  for (const [name, value] of Object.entries(options.settings ?? {})) {
    stored[`twobit.setting.${name}`] = `twobit setting 1\n${value}\n`;
  }
  await tab.page.addInitScript((entries) => {
    // The window's name outlasts a reload.
    if (window.name === "" && location.href !== "about:blank") {
      window.name = "filled";
      entries.forEach(([key, text]) => localStorage.setItem(key, text));
    }
  }, Object.entries(stored));
  if (!options.hasRealClock) {
    await tab.page.addInitScript(takeOverClock, seed);
  }
  if (options.prepare !== undefined) {
    await tab.page.addInitScript(options.prepare);
  }
  await tab.load(url);
  return tab;
}

/**
 * Returns a function like node's `test` whose body gets a tab with empty storage, and which fails if
 * the page has faults. It takes the options of `openTab`, and a `device`: a context's options.
 */
export function pageTests() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());
  return (name, options, body) =>
    test(name, { timeout: 120_000 }, async (t) => {
      const context = await browser.newContext(options.device ?? DESKTOP);
      t.after(() => context.close());
      const tab = await openTab(context, options);
      await body(tab, context);
      assert.deepEqual(tab.faults, []);
    });
}
