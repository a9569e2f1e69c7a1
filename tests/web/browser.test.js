// The page among the browser's own features: installing, Back, the wake lock, and old age.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { BUILD, SMALL_PHONE as device, pageTests } from "./support.js";

const test = pageTests();
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

/** Serves what `make web` makes, under /games/. `host.send` may be replaced. */
async function openHost() {
  const server = createServer((request, response) => {
    const path = join(BUILD, "web", request.url.split("?")[0].slice("/games/".length) || "index.html");
    if (!existsSync(path) || (host.isAlone && extname(path) !== ".html")) {
      return response.writeHead(404).end();
    }
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/json");
    response.setHeader("cache-control", "max-age=600");
    return host.send(response, readFileSync(path));
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    url: `http://127.0.0.1:${server.address().port}/games/`,
    send: (response, bytes) => response.end(bytes),
  };
  return host;
}

const host = await openHost();
const bare = Object.assign(await openHost(), { isAlone: true });
const installing = { url: host.url, installs: true, device };

test("it installs, plays offline, and is updated with no loss", installing, async (tab, context) => {
  await tab.until(() => document.querySelector("[rel=manifest]"));
  await tab.page.evaluate(() => navigator.serviceWorker.ready);
  const session = await context.newCDPSession(tab.page);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const png = readFileSync(join(BUILD, "web", src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  const isUpdated = () => tab.page.evaluate(() => document.documentElement.lang === "en-GB");
  host.send = (response) => response.destroy();
  await tab.load(`${host.url}index.html?from=friend`);
  await tab.choose("Pong", "Play");
  await tab.frames(400);
  const { checksum } = await tab.game();

  host.send = (response, bytes) =>
    response.end(bytes.toString("latin1").replace('lang="en"', 'lang="en-GB"'), "latin1");
  await tab.load();
  assert.ok(await isUpdated());
  const troubles = [
    (response) => response.writeHead(503).end("Come back later"),
    (response, bytes) => response.write(bytes.subarray(0, 999), () => response.destroy()),
    () => {},
  ];
  for (host.send of troubles) {
    await tab.load();
    assert.ok(await isUpdated());
  }
  await tab.choose("Continue");
  assert.equal((await tab.game()).checksum, checksum);
  tab.faults = tab.faults.filter((fault) => !/net::|503|fetching the script/.test(fault));
});

test("index.html works on a host with nothing beside it", { ...installing, url: bare.url }, async (tab) => {
  await tab.page.evaluate(() => navigator.serviceWorker.register("worker.js").catch(() => {}));
  await tab.choose("Pong", "Play");
  assert.equal((await tab.game()).game, "pong");
  assert.equal(await tab.notices(), "");
  assert.equal(await tab.page.locator("[rel=manifest]").count(), 0);
  tab.faults = tab.faults.filter((fault) => !fault.includes("404"));
});

function watchWakeLock() {
  window.locks = 0;
  const request = async () => (window.locks++, { release: () => window.locks-- });
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}

test(
  "Back pauses or goes up, links leave the address, and play keeps the screen awake",
  { device, prepare: watchWakeLock },
  async (tab) => {
    const locks = () => tab.page.evaluate(() => window.locks);
    async function back(depth) {
      await tab.page.evaluate(
        () => new Promise((done) => (addEventListener("popstate", done), history.back())),
      );
      await tab.until((wanted) => history.state.depth === wanted, depth);
      await tab.frames();
      const { scene, activity } = await tab.scene();
      return `${scene} ${activity}`;
    }
    await tab.choose("Pong", "Play");
    await tab.frames(400);
    assert.equal(await locks(), 1);
    const entries = await tab.page.evaluate(() => history.length);
    assert.equal(await back(1), "play menu");
    assert.equal(await locks(), 0);
    const { text } = await tab.download();
    await tab.use("#help");
    assert.equal(await back(1), "play menu");
    assert.ok(!(await tab.page.isVisible("#manual")));
    assert.equal(await back(1), "title menu");
    assert.equal(await back(0), "home menu");
    assert.equal(await tab.page.evaluate(() => history.length), entries);

    const link = `#replay=${gzipSync(text).toString("base64url")}`;
    await tab.page.evaluate((hash) => (location.hash = hash), link);
    await tab.until(() => location.hash === "");
    await tab.frames();
    assert.deepEqual([(await tab.scene()).activity, await locks()], ["replaying", 1]);
    assert.equal(await back(1), "title menu");

    // With nowhere to go up to, one Back leaves, whatever entries the page has made.
    await tab.load();
    assert.equal((await tab.scene()).scene, "home");
    await tab.page.evaluate(() => history.back());
    await tab.page.waitForURL("about:blank");
  },
);

test("an old browser is told so, and keeps its link", { device }, async (tab) => {
  assert.ok(!(await tab.page.isVisible("#too-old")));
  const url = `${tab.page.url()}#replay=H4sI`;
  await tab.page.evaluate((link) => history.replaceState(null, "", link), url);
  await tab.page.addInitScript(() => delete window.DecompressionStream);
  await tab.page.reload();
  assert.match(await tab.page.innerText("#too-old"), /newer browser[^]*105.*121.*16\.4/);
  assert.deepEqual([tab.page.url(), await tab.notices()], [url, ""]);
});
