// Scores and settings in the browser's storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { openTab, pageTests } from "./support.js";

const test = pageTests();
const settings = { "pong.modern.to": 1 };

async function finishMatch(tab, initials) {
  await tab.framesUntil("initials");
  await tab.press(...initials, "Enter");
}

async function scoresOf(tab, game = "Pong") {
  await tab.load();
  await tab.choose(game, "Scores");
  return (await tab.lines()).join("\n");
}

test("a score, its replay and a setting survive a reload", { settings }, async (tab) => {
  await tab.choose("Pong", "Play");
  await finishMatch(tab, "pfm"); // each is a command at other times
  await tab.choose("Menu");
  await tab.press("m");
  assert.match(await scoresOf(tab), /1\. PFM: 2[^]*normal: 0 - 1/);
  assert.equal((await tab.scene()).hasSound, false);
  await tab.choose("1. PFM");
  await tab.frames(1000);
  assert.match((await tab.scene()).replay, /the end \(p2\)/);
});

test("a setting changed just before a reload is kept", {}, async (tab) => {
  await tab.choose("Pong", "Player 2");
  await tab.load();
  await tab.choose("Pong");
  assert.ok((await tab.lines()).includes("Player 2: hard"));
});

test("a reload in mid-game keeps the score", {}, async (tab) => {
  await tab.choose("Pong", "Play");
  await tab.frames(400);
  assert.equal((await scoresOf(tab)).match(/YOU: 2/g).length, 1);
});

test("a hidden tab that is discarded has kept its score", {}, async (tab, context) => {
  await tab.choose("Pong", "Play");
  await tab.frames(400);
  await tab.hide();
  assert.match(await scoresOf(await openTab(context)), /1\. YOU: 2/);
});

test("two tabs lose nothing", { settings }, async (first, context) => {
  const second = await openTab(context);
  for (const tab of [first, second]) {
    await tab.choose("Pong", "Play");
  }
  await Promise.all([finishMatch(first, "one"), finishMatch(second, "two")]);
  await second.press("m");
  await first.choose("Menu", "Mode");
  await first.press("ArrowLeft", "Escape");
  await second.page.close();
  const scores = await scoresOf(first);
  assert.match(scores, /ONE: 2/);
  assert.match(scores, /TWO: 2/);
  assert.match(scores, /normal: 0 - 2/);
  assert.equal((await first.scene()).hasSound, false);
});

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

test("with storage blocked it plays, and says so", { prepare: blockStorage }, async (tab) => {
  assert.match(await tab.notices(), /blocks storage/);
  await tab.choose("Pong", "Play");
  await finishMatch(tab, "abc");
  assert.ok((await tab.lines()).includes("Cannot save scores"));
  await tab.choose("Scores");
  assert.match((await tab.lines()).join(), /1\. ABC/);
});

test("with storage full it says so", { settings }, async (tab) => {
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`other ${count++}`, "x".repeat(size));
      } catch {
        // Try a smaller one.
      }
    }
  });
  await tab.choose("Pong", "Play");
  await finishMatch(tab, "abc");
  assert.match(await tab.notices(), /storage is full/);
});

const sample = JSON.parse(readFileSync("tests/samples/browser-1.json", "utf8"));

test("version 1 of the storage opens", { stored: sample }, async (tab) => {
  assert.match(await scoresOf(tab), /1\. YOU: 2/);
  await tab.choose("1. YOU");
  await tab.frames(400);
  assert.equal((await tab.game()).checksum, "ad055273");
  await tab.press("Escape", "Escape");
  await tab.choose("Nibbles");
  assert.ok((await tab.lines()).includes("Mode: campaign"));
  assert.equal(await tab.notices(), "");
});

const faulty = {
  "twobit.scores.1-1": "twobit scores 1\ntable pong modern to=11 against=normal\nsco",
  "twobit.scores.2-2": "twobit scores 2\n",
  "twobit.setting.pong.modern.to": "twobit setting 1\nlots\n",
};

test("what is damaged is set aside, and what is newer stays", { stored: faulty }, async (tab) => {
  assert.match(await tab.notices(), /modern\.to" is damaged[^]*1-1" is damaged[^]*2-2" is left/);
  assert.deepEqual(Object.values(await tab.storage()).sort(), Object.values(faulty).sort());
});
