// Terminals and pages in one match, on a real host and the real clock.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD, checkReplay, DESKTOP, launchBrowser, openTab, PORTRAIT } from "./support.js";

const PATH = `${BUILD}:${process.env.PATH}`;
const PATIENT = { timeout: 240_000 };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function until(what, condition, patience = 40_000) {
  for (const deadline = Date.now() + patience; !(await condition()); await sleep(50)) {
    assert.ok(Date.now() < deadline, `never: ${what}`);
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function makeHome(t) {
  const home = mkdtempSync(join(tmpdir(), "twobit-test-"));
  t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

/** Runs a shell command on a pseudo-terminal. `output` is all that it has written. */
function openTerminal(t, home, command) {
  const env = { HOME: home, PATH, TERM: "xterm-256color", LANG: "C.UTF-8" };
  const script = `stty rows 24 cols 80; exec ${command}`;
  const child = spawn("script", ["-qfec", script, "/dev/null"], { cwd: home, env });
  const terminal = { output: "", type: (keys) => child.stdin.write(keys) };
  child.stdout.on("data", (bytes) => (terminal.output += bytes));
  t.after(() => child.kill("SIGKILL"));
  return terminal;
}

async function openHost(t, home, options) {
  const port = await freePort();
  const host = openTerminal(
    t,
    home,
    `twobit host ${options} --bind 127.0.0.1 --port ${port} --code abc --name Ann --record Ann`,
  );
  await until("the host shows its link", () => host.output.includes("#join=abc"));
  return { host, port, link: `http://127.0.0.1:${port}/#join=abc` };
}

async function openPage(t, url, name, device = PORTRAIT) {
  const cheap = { deviceScaleFactor: 1, reducedMotion: "reduce" };
  const context = await browser.newContext({ ...device, ...cheap, ignoreHTTPSErrors: true });
  t.after(() => context.close());
  return openTab(context, { url, hasRealClock: true, settings: { "twobit.name": name } });
}

const shows = (tab, words) =>
  until(`a page shows "${words}"`, async () =>
    (await tab.page.locator("body").innerText()).includes(words),
  );

test("terminals, pages, a late watcher and a reload end on one checksum", PATIENT, async (t) => {
  const home = makeHome(t);
  const { host, port, link } = await openHost(t, home, "pong --players 4 --to 3 --seed 3");
  const markup = "<b>Cy</b>&amp;";
  const first = await openPage(t, link, markup);
  await shows(first, "Waiting for 2 more players");
  await shows(first, markup);
  const second = await openPage(t, link, "Di", DESKTOP);
  await shows(second, markup);
  await shows(second, "Waiting for 1 more player");
  const flags = "--code abc --name Bob --record Bob";
  const guest = openTerminal(t, home, `twobit join 127.0.0.1:${port} ${flags}`);
  await shows(first, "You are player 2");

  // The pause keeps the match from ending before the others have come.
  const { checksum } = await first.game();
  await until("play begins", async () => (await first.game()).checksum !== checksum);
  host.type("wwwp");
  await shows(second, "Ann pressed pause");
  const watcher = await openPage(t, link, "Eve");
  await shows(watcher, "You are watching");
  assert.equal(new URL(second.page.url()).hash, "");
  await second.load();
  await shows(second, "You are player 3");
  await shows(second, "Ann pressed pause");
  await shows(first, "round trip");
  await second.page.keyboard.press("p");
  await until("play goes on", async () => (await first.scene()).lines.length === 0);

  const [, thumb, keys] = await second.paddles();
  await second.page.keyboard.down("ArrowDown");
  const [x, y] = await first.middleOf("#canvas");
  const session = await first.page.context().newCDPSession(first.page);
  for (const [type, rise] of Object.entries({ touchStart: 0, touchMove: 90 })) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - rise }] });
  }
  guest.type("ssssssss");
  await until("the phone sees the keys' paddle", async () => (await first.paddles())[2] > keys);
  await until("the desktop sees the thumb's", async () => (await second.paddles())[1] < thumb);

  // Paddles that stand still may return the ball to each other for ever.
  await until("the match ends", async () => {
    host.type(Math.floor(Date.now() / 700) % 2 ? "w" : "s");
    return (await first.page.locator("body").innerText()).includes("1 win");
  }, 120_000);
  const tabs = [first, second, watcher];
  for (const tab of tabs) {
    await shows(tab, "1 win");
  }
  await until("Bob has his replay", () => existsSync(join(home, "Bob")));
  const summary = checkReplay(join(home, "Ann"));
  assert.match(summary, /^pong p[12] /);
  const replay = readFileSync(join(home, "Ann"), "utf8");
  assert.equal(readFileSync(join(home, "Bob"), "utf8"), replay);
  for (const tab of tabs) {
    assert.equal((await tab.game()).checksum, summary.trim().split(" ").at(-1));
    const started = tab.page.waitForEvent("download");
    await tab.page.evaluate(() => document.querySelector("#download").click());
    assert.equal(readFileSync(await (await started).path(), "utf8"), replay);
    assert.deepEqual(tab.faults, []);
  }
});

test("a hidden tab pauses a match for two, and the next one too", PATIENT, async (t) => {
  const level = resolve("tests/samples/level-1.nsnake");
  const { host, link } = await openHost(t, makeHome(t), `nibbles --level ${level}`);
  const context = await browser.newContext(DESKTOP);
  t.after(() => context.close());

  // With the tests' clock it runs no frames, as when it is really hidden.
  const tab = await openTab(context, { url: link, settings: { "twobit.name": "Bob" } });
  await tab.hide();
  await until("the first match pauses", () => host.output.includes("away"));
  host.type("\x1b");
  await until("the tab is in the lobby", async () => (await tab.game()) === null);
  host.output = "";
  host.type("\r");
  await until("the second match pauses", () => host.output.includes("Paused"));
  await until("the tab shows why", async () => {
    await tab.frames(10);
    return (await tab.lines()).includes("Bob is away from the game");
  });
  assert.deepEqual(tab.faults, []);
});

test("the page joins through the TLS proxy of the docs", PATIENT, async (t) => {
  const home = makeHome(t);
  const { port } = await openHost(t, home, "nibbles");
  const secure = await freePort();
  const proxy = openTerminal(t, home, `sh ${resolve("tests/support/proxy.sh")} ${secure} ${port}`);
  await until("nginx starts", () => proxy.output.includes("nginx/"));
  const tab = await openPage(t, `https://127.0.0.1:${secure}/twobit/#join=abc`, "Bob");
  await shows(tab, "You are player 2");
  assert.deepEqual(tab.faults, []);
});
