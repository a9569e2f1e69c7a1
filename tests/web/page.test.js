// The page as a whole: its size, its layout, its sound, and what a screen reader finds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { DESKTOP, LANDSCAPE, PAGE, PORTRAIT, pageTests } from "./support.js";

const test = pageTests();

const url = pathToFileURL(PAGE).href;

test("one file of at most 160 KiB works without a host", { url }, async (tab) => {
  assert.ok(gzipSync(readFileSync(PAGE)).length <= 160 * 1024);
  await tab.choose("Pong", "Play");
  assert.equal((await tab.game()).game, "pong");
});

function watchMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    window.memory = made.instance.exports.memory;
    return made;
  };
}

test("the module takes under 16 MB, with a game in play", { prepare: watchMemory }, async (tab) => {
  await tab.choose("Nibbles", "Play");
  await tab.frames(200);
  const bytes = await tab.page.evaluate(() => window.memory.buffer.byteLength);
  assert.ok(bytes < 16e6, `${bytes}`);
});

test("a file says that it cannot join a match", { url: `${url}#join=bakodu` }, async (tab) => {
  await tab.until(() => document.querySelector("#notice-list p"));
  assert.match(await tab.notices(), /the page that its host serves/);
});

for (const [name, device] of Object.entries({ DESKTOP, PORTRAIT, LANDSCAPE })) {
  test(
    `the field fills the window, at the display's resolution: ${name}`,
    { device },
    async (tab) => {
      await tab.choose("Nibbles", "Play");
      await tab.settle();
      await tab.settle();
      const { x, y, width, height } = await tab.page.locator("#canvas").boundingBox();
      const dots = await tab.page.evaluate(() => document.getElementById("canvas").width);
      const { viewport, deviceScaleFactor = 1 } = device;
      assert.equal(dots, Math.round(width * deviceScaleFactor));
      assert.ok(x >= 0 && x + width <= viewport.width && y >= 0 && y + height <= viewport.height);
      assert.ok(
        width > 0.9 * viewport.width || height > 0.72 * viewport.height,
        `${width}x${height}`,
      );
    },
  );
}

test("the Game Boy's look is a choice, and is kept", {}, async (tab) => {
  await tab.use("#look");
  await tab.load();
  await tab.choose("Pong", "Play");
  await tab.settle();
  const [width, colors] = await tab.page.evaluate(() => {
    const canvas = document.getElementById("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [canvas.width, new Set(new Uint32Array(data.buffer)).size];
  });
  assert.ok(width === 320 && colors > 3 && colors < 16, `${width}, ${colors}`);
});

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
  await tab.press("Enter");
  assert.deepEqual(await heard(), ["effect", "tune", "tune"]);
  await tab.press("m");
  await tab.choose("Play");
  await tab.frames(400);
  assert.deepEqual(await heard(), []);
});

for (const reducedMotion of ["reduce", "no-preference"]) {
  const device = { ...DESKTOP, reducedMotion };
  test(
    `attract mode and the demo, with motion set to ${reducedMotion}`,
    { device },
    async (tab) => {
      const isStill = reducedMotion === "reduce";
      await tab.choose("Pong");
      await tab.settle();
      const before = await tab.canvas();
      await tab.frames(10);
      assert.equal((await tab.canvas()) === before, isStill);
      await tab.click("#canvas");
      await tab.frames(1000);
      assert.equal((await tab.scene()).activity, isStill ? "menu" : "demo");
    },
  );
}
