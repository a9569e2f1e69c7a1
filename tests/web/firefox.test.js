// One visit in Firefox, through the parts that depend most on the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchFirefox } from "./firefox.js";
import { PAGE, takeOverClock } from "./support.js";

const KEYS = { enter: "\uE006", escape: "\uE00C", up: "\uE013" };

async function openPage(t) {
  const { send, faults } = await launchFirefox(t);
  const { context } = (await send("browsingContext.getTree", {})).contexts[0];
  await send("browsingContext.setViewport", { context, viewport: { width: 1000, height: 700 } });
  await send("script.addPreloadScript", { functionDeclaration: `() => (${takeOverClock})(1)` });

  async function run(work, argument) {
    const expression = `(async () => JSON.stringify((await (${work})(${JSON.stringify(argument)})) ?? null))()`;
    const { result, exceptionDetails } = await send("script.evaluate", {
      expression,
      target: { context },
      awaitPromise: true,
    });
    assert.equal(exceptionDetails?.text, undefined);
    return JSON.parse(result.value);
  }
  const frames = (count) => run((n) => window.runFrames(n), count);
  async function until(condition) {
    for (let tries = 0; !(await run(condition)); tries++) {
      assert.ok(tries < 3000, `never: ${condition}`);
      await run(() => new Promise((done) => window.afterRealPicture(() => done())));
    }
    await frames(20);
  }
  const act = (type, actions) =>
    send("input.performActions", { context, actions: [{ type, id: type, actions }] });
  // A dialog is smaller while it appears.
  const boxOf = (selector) =>
    run((wanted) => {
      document.getAnimations().forEach((animation) => animation.finish());
      return document.querySelector(wanted).getBoundingClientRect();
    }, selector);
  /** Presses the mouse at shares of an element's width and height, and drags through any others. */
  async function drag(selector, first = [0.5, 0.5], ...others) {
    const { x, y, width, height } = await boxOf(selector);
    const move = ([across, down]) => ({
      type: "pointerMove",
      x: Math.round(x + across * width),
      y: Math.round(y + down * height),
    });
    await act("pointer", [
      move(first),
      { type: "pointerDown", button: 0 },
      ...others.map(move),
      { type: "pointerUp", button: 0 },
    ]);
    await frames(20);
  }
  async function press(...keys) {
    for (const value of keys) {
      await act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      await frames(1);
    }
  }
  async function load(url) {
    await send("browsingContext.navigate", { context, url: "about:blank", wait: "complete" });
    await send("browsingContext.navigate", { context, url, wait: "complete" });
    await until(() => window.twobit !== undefined);
  }
  return { run, frames, until, drag, press, load, faults };
}

test("Firefox plays, keeps, edits and shares", { timeout: 240_000 }, async (t) => {
  const { run, frames, until, drag, press, load, faults } = await openPage(t);
  const game = () => run(() => window.twobit.inspect());
  const paddle = () => run(() => window.twobit.picture().sprites[0].y);
  const url = pathToFileURL(PAGE).href;
  await load(url);
  await drag("#lines .card");
  await press(KEYS.enter);
  await until(() => document.getElementById("canvas").getBoundingClientRect().height > 500);
  const start = await paddle();
  await drag("#canvas", [0.1, 0.5], [0.1, 0.2]);
  assert.ok((await paddle()) < start - 20);
  const colors = await run(() => {
    const canvas = document.getElementById("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.ok(colors > 100);

  await frames(300);
  const { checksum } = await game();
  await load(url);
  await press(KEYS.enter, KEYS.enter);
  assert.equal((await game()).checksum, checksum);
  await drag("#more");
  await drag("#share");
  await until(() => document.getElementById("sharing").open);
  await load(await run(() => document.getElementById("shared").value));
  await frames(400);
  assert.equal((await game()).checksum, checksum);

  await drag("#more");
  await drag("#edit");
  await until(() => document.getElementById("board").width > 400);
  await drag("#board", [0.2, 0.2], [0.8, 0.2]);
  await drag("#try");
  assert.equal(
    await run(() => window.twobit.picture().cells.filter((kind) => kind === 3).length),
    14,
  );
  await press(KEYS.escape, KEYS.escape, KEYS.escape);

  const sample = "tests/samples/replays/nibbles-duel";
  await run(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "duel.replay"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    readFileSync(`${sample}.replay`, "utf8"),
  );
  await until(() => window.twobit.describe().activity === "replaying");
  await press(KEYS.up, KEYS.up, KEYS.up, KEYS.up);
  await frames(400);
  assert.ok(readFileSync(`${sample}.txt`, "utf8").includes((await game()).checksum));
  assert.deepEqual(faults, []);
});
