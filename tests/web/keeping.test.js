// Scores and settings in the browser's storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { checkReplay, openTab, pageTests } from "./support.js";

const test = pageTests();
const settings = { "pong.modern.to": 1 };

async function finishMatch(tab, initials) {
  await tab.framesUntil("typing");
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
  assert.match(await scoresOf(tab), /1\. PFM: \d+\nWon 0: Lost 1/);
  assert.equal((await tab.scene()).hasSound, false);
  await tab.choose("1. PFM");
  await tab.frames(1000);
  assert.match((await tab.scene()).note, /the end \(p2\)/);
});

test("a setting changed just before a reload is kept", {}, async (tab) => {
  await tab.choose("Pong", "Hard");
  await tab.load();
  await tab.choose("Pong");
  assert.ok((await tab.lines()).includes("Player 2: hard"));
});

test(
  "a reload suspends the game, whose score stands only once",
  { settings: { "pong.modern.to": 3 } },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.frames(400);
    const { checksum, record } = await tab.game();
    assert.deepEqual((await scoresOf(tab)).match(/YOU: \d+/g), [`YOU: ${record}`]);
    await tab.choose("Back", "Continue");
    assert.equal((await tab.lines())[0], "Paused");
    assert.equal((await tab.game()).checksum, checksum);
    await tab.choose("Resume");
    await finishMatch(tab, "end");
    assert.match(checkReplay((await tab.download()).path), /^pong p2 /);
    assert.deepEqual((await scoresOf(tab)).match(/\d\. \w+/g), ["1. END"]);
    await tab.choose("Back");
    assert.equal((await tab.lines())[0], "Play");
  },
);

test(
  "a tab that is hidden, or dies without a word, has kept its game",
  {},
  async (tab, context) => {
    const continued = async () => {
      const other = await openTab(context);
      await other.choose("Pong", "Continue");
      return (await other.game()).checksum;
    };
    await tab.choose("Pong", "Play");
    await tab.frames(397);
    assert.match(Object.keys(await tab.storage()).join(), /twobit\.suspended\./);
    await tab.hide();
    assert.equal(await continued(), (await tab.game()).checksum);
  },
);

function setClockAhead() {
  const now = Date.now;
  Date.now = () => now() + 60_000;
}

test(
  "initials stand when the game was suspended in a later visit",
  { settings: { "pong.modern.to": 3 } },
  async (tab, context) => {
    const later = await openTab(context, { prepare: setClockAhead });
    await later.choose("Pong", "Play");
    await later.frames(400);
    await later.hide();
    await tab.until((count) => localStorage.length === count, Object.keys(await later.storage()).length);
    await later.page.close();
    await tab.choose("Pong", "Continue", "Resume");
    await finishMatch(tab, "end");
    assert.deepEqual((await scoresOf(tab)).match(/\d\. \w+/g), ["1. END"]);
  },
);

test("two tabs lose nothing", { settings }, async (first, context) => {
  const second = await openTab(context, { seed: 2 });
  for (const tab of [first, second]) {
    await tab.choose("Pong", "Play");
  }
  await Promise.all([finishMatch(first, "one"), finishMatch(second, "two")]);
  await second.press("m");
  await first.choose("Menu", "Classic");
  await first.press("Escape");
  await second.page.close();
  const scores = await scoresOf(first);
  assert.match(scores, /ONE/);
  assert.match(scores, /TWO/);
  assert.match(scores, /Lost 2/);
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
  assert.match(await tab.notices(), /^[^:]*Cannot save scores[^:]*: this browser's storage is full[^:]*$/);
});

const unnamed = { "twobit.replay.0badf00d": "x".repeat(1_999_990) };

test("replays that no score names make room", { settings, stored: unnamed }, async (tab) => {
  await tab.choose("Pong", "Play");
  await finishMatch(tab, "abc");
  assert.equal(await tab.notices(), "");
  assert.equal(Object.keys(await tab.storage()).join().match(/replay\./g).length, 2);

  await tab.page.evaluate(() => localStorage.setItem("twobit.other", "x".repeat(2e6)));
  await tab.choose("Rematch");
  await tab.framesUntil("typing");
  assert.match(await tab.notices(), /Cannot save the replay/);
  assert.match(await scoresOf(tab), /Lost 2/);
});

function countRequestsToPersist() {
  window.requests = 0;
  navigator.storage.persist = async () => window.requests++ > 0;
}

test(
  "it asks for lasting storage once there is something to keep, and not in play",
  { prepare: countRequestsToPersist },
  async (tab) => {
    const requests = () => tab.page.evaluate(() => window.requests);
    await tab.choose("Pong", "Play");
    await tab.frames(400);
    assert.equal(await requests(), 0);
    await tab.press("p", "Escape", "Escape");
    assert.equal(await requests(), 1);
  },
);

test("initials are kept as they are typed", { settings }, async (tab, context) => {
  await tab.choose("Pong", "Play");
  await tab.framesUntil("typing");
  await tab.press("q", "z");
  const other = await openTab(context);
  await other.until(() => Object.values(localStorage).join().includes("score QZ-"));
  assert.match(await scoresOf(other), /1\. QZ-/);
});

const archive = readFileSync("tests/samples/export-1.json", "utf8");
const storedByRelease = Object.fromEntries(
  Object.entries(JSON.parse(archive).entries).map(([key, text]) => [`twobit.${key}`, text]),
);

test("unfinished games of version 1 open", { stored: storedByRelease }, async (tab) => {
  await tab.choose("Unfinished games");
  assert.match((await tab.lines()).join(), /Nibbles endless on Hall: 0, some time ago/);
  await tab.choose("Pong singles against normal", "Continue");
  assert.equal((await tab.game()).checksum, "ad055273");
  await tab.choose("Menu");
  await tab.drop({ name: "export.json", text: archive });
  await tab.choose("Unfinished games");
  assert.equal((await tab.lines()).length, 4);
  assert.doesNotMatch(await tab.notices(), /damaged|Cannot/);
});

test("a deleted level is no damage to the setting that named it", {
  settings: { "nibbles.endless.field": "Gone" },
}, async (tab) => {
  await tab.choose("Nibbles", "Options");
  assert.ok((await tab.lines()).includes("Field: open"));
  assert.equal(await tab.notices(), "");
});

const level = { name: "hall.nsnake", text: "size = 12x9\nstart\n\n  @\nend\n" };
const replay = {
  name: "game.replay",
  text: readFileSync("tests/samples/replays/pong-classic.replay", "utf8"),
};

// Every game in it goes on for ever, so each that was played long enough must be there at the end.
test("a walk through two tabs, links, files and reloads loses no game", {}, async (tab, context) => {
  const tabs = [tab, await openTab(context, { seed: 2 })];
  const reached = new Set();
  let seed = 3;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const goHome = async (one) => {
    while ((await one.scene()).scene !== "home") {
      await one.use("#back");
    }
  };
  const starts = [
    async (one) => one.choose("Nibbles", "Play"),
    async (one) => one.drop(level),
    async (one) => {
      await one.drop(replay);
      await one.use("[data-does=challenge], #challenge");
    },
  ];
  for (let act = 0; act < 9; act++) {
    const one = tabs[below(2)];
    await goHome(one);
    await starts[act % starts.length](one);
    await one.frames(420 + act * 20);
    reached.add((await one.game()).checksum);
    const exits = [
      () => one.load(),
      () => one.press("p"),
      () => one.drop({ name: "export.json", text: archive }),
      async () => {
        await one.page.evaluate(() => (location.hash = "daily=2026-03-01"));
        await one.until(() => window.twobit.inspect()?.mode === "daily");
        await one.frames();
      },
    ];
    await exits[below(exits.length)]();
  }
  await tabs[1].page.close();
  await tab.load();
  const ends = Object.values(await tab.storage())
    .filter((text) => text.startsWith("twobit suspended"))
    .map((text) => /^end \d+ (\w+)$/m.exec(text)[1]);
  assert.deepEqual([...reached].filter((checksum) => !ends.includes(checksum)), []);
  await tab.choose("Nibbles");
  assert.ok((await tab.lines()).includes("Mode: endless"));
});

const sample = JSON.parse(readFileSync("tests/samples/browser-1.json", "utf8"));

test("version 1 of the storage opens", { stored: sample }, async (tab) => {
  assert.match(await scoresOf(tab), /1\. YOU: 2/);
  await tab.choose("1. YOU");
  await tab.frames(400);
  assert.equal((await tab.game()).checksum, "ad055273");
  await tab.press("Escape", "Escape", "Escape");
  await tab.choose("Nibbles");
  assert.ok((await tab.lines()).includes("World: 2"));
  assert.equal(await tab.notices(), "");
});

const faulty = {
  "twobit.scores.1-1": "twobit scores 1\ntable pong modern to=11 against=normal\nrecord 3 1\nsco",
  "twobit.scores.2-2": "twobit scores 99\n",
  "twobit.setting.pong.modern.to": "twobit setting 1\nlots\n",
};

test("what can be read is kept, and what is newer stays", { stored: faulty }, async (tab) => {
  await tab.choose("Pong", "Scores");
  assert.match(await tab.notices(), /set aside.*modern\.to"[^]*cannot be read.*1-1"[^]*2-2".*newer/);
  assert.deepEqual(Object.values(await tab.storage()).sort(), Object.values(faulty).sort());
  assert.match(await scoresOf(tab), /Won 3/);
});
