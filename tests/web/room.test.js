// Terminals and pages in one room, on a real host and the real clock.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, joinFrom, makeHome, openDevice, openHost, openTerminal, shows, textOf, until } from "./hosting.js";
import { checkReplay, DESKTOP, launchBrowser, openTab, PORTRAIT } from "./support.js";

const PATIENT = { timeout: 240_000 };
const NARROW = { ...PORTRAIT, viewport: { width: 320, height: 568 } };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const openPage = async (t, url, name, device) =>
  joinFrom(await openDevice(t, browser, device), url, name);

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

    // A link to this page would die with the room, so Share gives the file.
    const started = tab.page.waitForEvent("download");
    await tab.page.evaluate(() => document.querySelector("#share").click());
    assert.equal(readFileSync(await (await started).path(), "utf8"), replay);
    assert.deepEqual(tab.faults, []);
  }
});

// `make test-night` has Chromium itself hold the timers back.
test("a hidden tab with no timers keeps its seat, and a new tab takes it", PATIENT, async (t) => {
  const home = makeHome(t);
  const { link, port } = await openHost(t, home, "pong --players 3 --to 99");
  const device = await openDevice(t, browser, DESKTOP);
  await device.addInitScript(() => (window.setInterval = () => 0));

  // With the tests' clock it runs no frames, as when it is really hidden.
  const first = await openTab(device, { url: link, settings: { "twobit.name": "Bob" } });
  await first.choose("Join");
  await until("Bob is in", async () => (await first.frames(), (await textOf(first)).includes("Ann")));
  await first.hide();
  const third = openTerminal(t, home, `twobit join 127.0.0.1:${port} --code abc --name Cy`);
  await until("the match waits", () => /who.+away/.test(third.output));
  await sleep(12_000);
  assert.doesNotMatch(third.output, /answering|connection|Starting/);

  await shows(await joinFrom(device, link, "Bob"), "You are player 2");
  await until("the first tab says why", async () =>
    (await first.lines()).some((line) => line.includes("from another window")),
  );
  assert.deepEqual(first.faults, []);
});

test("the bare address asks for a code, and the lobby invites others", PATIENT, async (t) => {
  const home = makeHome(t);
  const { host, link } = await openHost(t, home, "nibbles --players 8");
  const tab = await openPage(t, link.split("#")[0], "W".repeat(32), NARROW);
  await shows(tab, "Type the code");
  await tab.page.getByLabel("Code").fill("abd");
  await tab.choose("Join");
  await shows(tab, "wrong code");
  assert.ok(!host.output.includes("WWW"));
  await tab.page.getByLabel("Code").fill(" abc");
  await tab.choose("Join");
  await shows(tab, "Waiting for 6 more players");
  assert.ok(await tab.page.evaluate(() => {
    const panel = document.querySelector("#panel");
    return panel.scrollWidth <= panel.clientWidth;
  }));

  const path = join(home, "code.png");
  await tab.page.getByRole("img", { name: "QR code" }).screenshot({ path });
  assert.equal(`${execFileSync("zbarimg", ["-q", "--raw", "--nodbus", path])}`, `${link}\n`);
  const exported = tab.page.waitForEvent("download");
  await tab.page.evaluate(() => document.querySelector("#export").click());
  assert.doesNotMatch(readFileSync(await (await exported).path(), "utf8"), /secret/);

  await tab.page.keyboard.press("Escape");
  await shows(tab, "Leave the room?");
  await tab.choose("Leave");
  await until("the host is told", () => host.output.includes("left"));
  assert.deepEqual(tab.faults, []);
});

test("the page joins through the TLS proxy of the docs", PATIENT, async (t) => {
  const home = makeHome(t);
  const { port } = await openHost(t, home, "nibbles");
  const secure = await freePort();
  const proxy = openTerminal(t, home, `sh ${resolve("tests/support/proxy.sh")} nginx ${secure} ${port}`);
  await until("nginx starts", () => proxy.output.includes("nginx/"));
  const tab = await openPage(t, `https://127.0.0.1:${secure}/twobit/#join=abc`, "Bob");
  await shows(tab, "You are player 2");
  assert.deepEqual(tab.faults, []);
});
