// The page of a real `twobit serve`: behind TLS, through a restart and through an upgrade.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { freePort, makeHome, openDevice, openServer, openTerminal, shows, textOf, until } from "./hosting.js";
import { BUILD, launchBrowser, openTab } from "./support.js";

const PATIENT = { timeout: 240_000 };

let browser;
before(async () => (browser = await launchBrowser("--ignore-certificate-errors")));
after(() => browser.close());

test("behind TLS and in a folder, it installs, plays offline and is upgraded", PATIENT, async (t) => {
  const home = makeHome(t);
  const server = await openServer(t, home);
  const secure = await freePort();
  const script = resolve("tests/support/proxy.sh");
  const proxy = openTerminal(t, home, `sh ${script} nginx ${secure} ${server.port}`);
  await until("nginx starts", () => proxy.output.includes("nginx/"));
  const url = `https://localhost:${secure}/twobit/`;
  const device = await openDevice(t, browser);
  const tab = await openTab(device, { url, installs: true, hasRealClock: true });
  await tab.until(() => document.querySelector("[rel=manifest]"));
  assert.equal(await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).scope), url);
  const session = await device.newCDPSession(tab.page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  await server.stop();
  await tab.load();
  await tab.page.evaluate(() => (location.hash = "daily=2026-03-01"));
  await until("a game is played", async () => (await tab.game())?.game === "nibbles");

  // The next release's page is in another language.
  const program = join(home, "twobit-serve");
  const bytes = readFileSync(join(BUILD, "twobit-serve"), "latin1");
  writeFileSync(program, bytes.replace('lang="en"', 'lang="eo"'), { encoding: "latin1", mode: 0o755 });
  await openServer(t, home, { port: server.port, program });
  await until("the page is the new one", async () => {
    await tab.load();
    return (await tab.page.evaluate(() => document.documentElement.lang)) === "eo";
  });
});

test("a page in a match is told of a stop, and comes back by itself", PATIENT, async (t) => {
  const home = makeHome(t);
  const first = await openServer(t, home);
  const tab = await openTab(await openDevice(t, browser), { url: first.link, hasRealClock: true });
  await shows(tab, "Welcome");
  await tab.page.getByLabel("Your name").fill("Ann");
  await tab.choose("Done");
  await shows(tab, "Quick match");
  await tab.choose("Quick match");
  await shows(tab, "Play a computer now");
  await tab.choose("Play a computer now");
  await shows(tab, "You are player");
  await until("a match is played", async () => (await first.status()).matches === 1);
  await first.stop();
  await shows(tab, "The server has stopped");
  assert.doesNotMatch(await textOf(tab), /under way/);
  const second = await openServer(t, home, { port: first.port });
  await shows(tab, "Your room has ended");
  await until("it is counted", async () => (await second.status()).people === 1);
  assert.equal((await second.status()).players, 1);
});
