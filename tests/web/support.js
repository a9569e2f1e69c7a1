// Opens a built page in Chromium. The display's clock is in the test's hands, so nothing happens
// between calls of `frames`, and no test depends on how fast it runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { takeOverClock } from "./devices.js";
import { hostedUrl } from "./host.js";

export * from "./devices.js";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const BUILD = resolve(process.env.BUILD ?? "build");
export const MODULE = join(BUILD, "wasm", process.env.BUILD ?? "build", "web/page.wasm");
export const PAGE = join(BUILD, "web/index.html");

const phone = { hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const DESKTOP = { viewport: { width: 1000, height: 700 } };
export const PORTRAIT = { ...phone, viewport: { width: 390, height: 844 } };
export const SMALL_PHONE = { ...phone, deviceScaleFactor: 1, viewport: { width: 375, height: 553 } };
export const LANDSCAPE = { ...phone, viewport: { width: 844, height: 390 } };

/** What the terminal program makes of a replay. */
export const checkReplay = (path) =>
  execFileSync(join(BUILD, "twobit"), ["replay", "--check", path]).toString();

/** The path of the first of these programs that is installed. */
export function findProgram(...names) {
  const path = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(path, `there is no ${names[0]} on the PATH`);
  return path;
}

export function launchBrowser(...flags) {
  const executablePath = findProgram("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}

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
    await this.page.evaluate(() => window.runFrames?.(1));
  }

  /** Begins again with only this in storage, which costs far less than a new context. */
  async reset(stored = {}) {
    await this.page.evaluate((text) => (window.name = text), JSON.stringify(stored));
    await this.load();
  }

  /** Waits for something that takes real time, such as reading a file. */
  until(predicate, argument) {
    return this.page.waitForFunction(predicate, argument, { polling: 10 });
  }

  frames(count = 1) {
    return this.page.evaluate((frames) => window.runFrames(frames), count);
  }

  /** Lets the browser lay the page out and deliver its events, and then runs a frame. */
  async settle() {
    await this.page.evaluate(
      () => new Promise((done) => window.afterRealPicture(() => setTimeout(done))),
    );
    await this.frames();
  }

  /** Runs frames until the scene's activity is this one. */
  async framesUntil(activity, most = 20000) {
    if ((await this.scene()).isWaiting) {
      await this.press("ArrowRight");
    }
    const reached = await this.page.evaluate(
      ([wanted, left]) => {
        for (; left > 0 && document.body.dataset.activity !== wanted; left -= 10) {
          window.runFrames(10);
        }
        return document.body.dataset.activity;
      },
      [activity, most],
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

  /** Activates the menu's button that begins with each of these words, as a screen reader would. */
  async choose(...labels) {
    for (const label of labels) {
      const missing = await this.page.evaluate((words) => {
        const buttons = [...document.querySelectorAll("#panel button")];
        const button =
          buttons.find(({ textContent }) => textContent.trim() === words) ??
          buttons.find(({ textContent }) => textContent.startsWith(words));
        button?.click();
        window.runFrames?.(1);
        return button ? "" : buttons.map(({ textContent }) => textContent).join("|");
      }, label);
      assert.equal(missing, "", `there is no "${label}"`);
    }
  }

  /** Activates one of the page's own buttons. */
  async use(selector) {
    await this.page.evaluate((wanted) => document.querySelector(wanted).click(), selector);
    await this.frames();
  }

  /** Menus and dialogs are smaller while they appear, so this comes before measuring them. */
  async finishAnimations() {
    await this.page.evaluate(() =>
      document.getAnimations().forEach((animation) => animation.finish()),
    );
  }

  async middleOf(selector) {
    const { x, y, width, height } = await this.page.locator(selector).first().boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Puts fingers down, moves them or lifts them. Each point is `[x, y]`. */
  async touch(type, ...points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.page.evaluate(() => new Promise(window.afterRealPicture));
  }

  /** A tap or a click, once the screen has been there for as long as a person would need. */
  async tap(selector, pointer = this.page.touchscreen) {
    await this.frames(20);
    const middle = await this.middleOf(selector);
    await this.page.evaluate(() => {
      window.wasClicked = false;
      addEventListener("click", () => (window.wasClicked = true), { once: true, capture: true });
    });
    await (pointer === this.page.mouse ? pointer.click(...middle) : pointer.tap(...middle));
    await this.until(() => window.wasClicked);
    await this.settle();
  }

  /** A swipe that takes 70 ms by its own clock, however slowly its events are delivered. */
  async flick([x, y], [across, down]) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000 - 0.1;
    const types = ["touchStart", ...Array(5).fill("touchMove"), "touchEnd"];
    await Promise.all(
      types.map((type, i) =>
        this.session.send("Input.dispatchTouchEvent", {
          type,
          timestamp: start + i * 0.012,
          touchPoints: i < 6 ? [{ x: x + (across * i) / 5, y: y + (down * i) / 5 }] : [],
        }),
      ),
    );
  }

  click(selector) {
    return this.tap(selector, this.page.mouse);
  }

  /** As when another tab comes to the front. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
  }

  /** The `Scene` of contracts.js. */
  scene() {
    return this.page.evaluate(() => window.twobit.describe());
  }

  /** The `Inspection` of contracts.js, or null if no game is on screen. */
  game() {
    return this.page.evaluate(() => window.twobit.inspect());
  }

  /** The `Picture` of contracts.js. */
  picture() {
    return this.page.evaluate(() => {
      const picture = window.twobit.picture();
      return { ...picture, cells: [...picture.cells] };
    });
  }

  /** The menu's lines, with a colon between a label and its value. */
  async lines() {
    return (await this.scene()).lines.map(({ text }) => text.replace("\n", ": "));
  }

  canvas() {
    return this.page.evaluate(() => document.getElementById("canvas").toDataURL());
  }

  /** Where each seat's paddle is, from the top. */
  async paddles() {
    const { sprites, turns } = await this.picture();
    return sprites.slice(0, turns.length).map(({ y }) => y);
  }

  /** Runs frames up to the next move, and returns the arrow that each snake has followed. */
  nextMove() {
    return this.page.evaluate(() => {
      let frames = 0;
      do {
        window.runFrames(1);
      } while (!window.twobit.inspect().hasStepped && frames++ < 1000);
      const heads = window.twobit.picture().cells.filter((kind) => (kind & 0x90) === 0x90);
      return [...heads.sort()].map((kind) => ["right", "left", "up", "down"][kind & 3]).join(" ");
    });
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  async notices() {
    return (await this.page.locator("#notice-list p").allTextContents()).join("\n");
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Opens paths, or objects like `{ name, text }`, and waits until they are read. */
  async openFiles(files, chooser = "#chooser") {
    const given = (file) =>
      file.text === undefined
        ? file
        : { name: file.name, mimeType: "text/plain", buffer: Buffer.from(file.text) };
    await this.page.evaluate(() => (document.body.ariaBusy = null));
    await this.page.setInputFiles(chooser, files.map(given));
    await this.until(() => document.body.ariaBusy === "false");
    await this.frames();
  }

  async drop(...files) {
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      dropped.forEach(({ name, text }) => dataTransfer.items.add(new File([text], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await this.until(() => document.body.ariaBusy === "false");
    await this.frames();
  }

  /** Returns what a Share button offers. */
  async sharedLink(selector) {
    await this.use(selector);
    await this.until(() => document.getElementById("sharing").open);
    const text = await this.page.inputValue("#shared");
    await this.use("#sharing [data-closes]");
    return text;
  }

  /** Steers a snake straight at the food, heedless of what is in the way, until the game ends. */
  steerToFood() {
    return this.page.evaluate(() => {
      for (let moves = 0; moves < 5000 && document.body.dataset.activity === "playing"; moves++) {
        const { cells, columns, stepFrames } = window.twobit.picture();
        const [head, food] = [cells.findIndex((kind) => (kind & 0x90) === 0x90), cells.indexOf(1)];
        const across = (food % columns) - (head % columns);
        const code = `Arrow${across > 0 ? "Right" : across < 0 ? "Left" : food > head ? "Down" : "Up"}`;
        ["keydown", "keyup"].forEach((type) =>
          dispatchEvent(new KeyboardEvent(type, { code, key: code })),
        );
        window.runFrames(stepFrames);
      }
    });
  }

  /** Returns the name, the path and the text of what a button downloads. */
  async download(selector = "#download") {
    const started = this.page.waitForEvent("download");
    await this.use(selector);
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
 * - `installs`: leaves the page its service worker, and so lets it ask for other files.
 * - `hasRealClock`: leaves the display's clock alone.
 */
export async function openTab(context, options = {}) {
  const { file = PAGE, url = await hostedUrl(file), seed = 1 } = options;
  const tab = new Tab(await context.newPage());
  tab.page.on("pageerror", (error) => tab.faults.push(error.stack));
  tab.page.on("console", (entry) => entry.type() === "error" && tab.faults.push(entry.text()));
  if (!options.installs) {
    await tab.page.addInitScript(() => delete Navigator.prototype.serviceWorker);
    tab.page.on(
      "request",
      (request) => request.url() !== url.split("#")[0] && tab.faults.push(request.url()),
    );
  }
  const stored = { ...options.stored };
  for (const [name, value] of Object.entries(options.settings ?? {})) {
    stored[`twobit.setting.${name}`] = `twobit setting 1\n${value}\n`;
  }
  await tab.page.addInitScript((given) => {
    // The window's name outlasts a reload. `reset` puts there what is to be stored.
    if (window.name !== "filled" && location.href !== "about:blank") {
      if (window.name !== "") {
        localStorage.clear();
      }
      const entries = Object.entries(JSON.parse(window.name || given));
      window.name = "filled";
      entries.forEach(([key, text]) => localStorage.setItem(key, text));
    }
  }, JSON.stringify(stored));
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

/** Like `pageTests`, but cheaper: the tests have the same options, and take turns in one tab. */
export function tabTests(options) {
  let browser, context, tab;
  after(() => browser?.close());
  return (name, body) =>
    test(name, { timeout: 120_000 }, async (t) => {
      browser ??= await launchBrowser();
      context ??= await browser.newContext(options.device);
      await tab?.reset();
      tab ??= await openTab(context, options);
      t.after(() => Promise.all(context.pages().slice(1).map((page) => page.close())));
      await body(tab, context);
      assert.deepEqual(tab.faults.splice(0), []);
    });
}

export const humans = (mode, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, seat) => [`${mode}.p${seat + 1}`, "human"]));
