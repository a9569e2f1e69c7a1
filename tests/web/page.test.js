// The page as a whole: its size, its layout, its sound, and what a screen reader finds.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";

import { DESKTOP, LANDSCAPE, PAGE, PORTRAIT, openTab, pageTests } from "./support.js";

const test = pageTests();

test("one file of at most 64 KiB works from a static host", {}, async (_, context) => {
  assert.deepEqual(readdirSync(dirname(PAGE)), ["index.html"]);
  const html = readFileSync(PAGE);
  assert.ok(gzipSync(html).length <= 64 * 1024);
  const server = createServer((request, response) => response.end(html)).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const tab = await openTab(context, { url: `http://127.0.0.1:${server.address().port}/` });
    await tab.choose("Pong", "Play");
    assert.equal((await tab.game()).game, "pong");
    assert.deepEqual(tab.faults, []);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

for (const [name, device] of Object.entries({ DESKTOP, PORTRAIT, LANDSCAPE })) {
  test(`the screen is whole pixels and all in sight: ${name}`, { device }, async (tab) => {
    const { x, y, width, height } = await tab.page.locator("#canvas").boundingBox();
    const scale = (width * (device.deviceScaleFactor ?? 1)) / 160;
    assert.ok(scale >= 4 && Math.abs(scale - Math.round(scale)) < 0.01, `${scale}`);
    assert.ok(x >= 0 && x + width <= device.viewport.width);
    assert.ok(y >= 0 && y + height <= device.viewport.height);
  });
}

test("F fills the screen", {}, async (tab) => {
  await tab.press("f");
  await tab.until(() => document.fullscreenElement !== null);
});

function listenToSound() {
  window.heard = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    const isLoud = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
    window.heard.push(isLoud ? (this.loop ? "tune" : "effect") : "silence");
    start.apply(this, when);
  };
}

test("sound waits for a gesture, and M stops it", { prepare: listenToSound }, async (tab) => {
  const heard = () => tab.page.evaluate(() => window.heard.splice(0).sort());
  await tab.frames(100);
  assert.deepEqual(await heard(), []);
  await tab.choose("Pong");
  assert.deepEqual(await heard(), ["effect", "tune", "tune"]);
  await tab.press("m");
  await tab.choose("Play");
  await tab.frames(400);
  assert.deepEqual(await heard(), []);
});

test("a screen reader finds the menus and the score", {}, async (tab) => {
  const speech = () => tab.page.locator("[aria-live=polite]#speech").textContent();
  await tab.choose("Pong");
  await tab.moveTo("Player 2");
  assert.equal(await speech(), "Player 2: normal");
  await tab.page.getByRole("button", { name: "Play", exact: true }).dispatchEvent("click");
  await tab.frames(400);
  assert.match(await tab.status(), /^0+, 0?1$/);
  await tab.press("p");
  assert.equal(await speech(), "Paused. Resume");
});

for (const reducedMotion of ["reduce", "no-preference"]) {
  const device = { ...DESKTOP, reducedMotion };
  const prepare = () => (Element.prototype.animate = () => (window.hasFaded = true));
  test(`fades and the demo, with motion set to ${reducedMotion}`, { device, prepare }, async (tab) => {
    await tab.choose("Pong");
    await tab.frames(1000);
    const isStill = reducedMotion === "reduce";
    assert.equal((await tab.scene()).activity, isStill ? "menu" : "demo");
    assert.equal(await tab.page.evaluate(() => window.hasFaded === undefined), isStill);
  });
}
