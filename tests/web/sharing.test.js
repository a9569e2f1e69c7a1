// Links, the export, and progress through campaigns and daily games.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { KIND } from "../../src/ports/web/contracts.js";
import { openTab, pageTests } from "./support.js";

const test = pageTests();
const MARKUP = "<img src=x><b>";
const pack = (text) => gzipSync(text).toString("base64url");

// The one apple lies straight ahead.
const easyLevel = (name, gap = 1) =>
  `name = ${name}\nformat = 2\nsize = 12x8\ngoal = 1\napples = 0\nstart\n\n....1${".".repeat(gap)}*\nend\n`;

/** Changes the address's fragment, and waits until a game is on screen or the link is refused. */
async function follow(tab, fragment) {
  await tab.use("#dismiss");
  await tab.page.evaluate((hash) => (location.hash = hash), fragment);
  await tab.until(() => document.querySelector("#notice-list p") || window.twobit.inspect());
  await tab.frames();
}

// ## Links
test(
  "a replay's link is watched, and can be played on the same seed",
  { seed: 77 },
  async (tab, context) => {
    await tab.choose("Nibbles", "Play");
    await tab.frames(200);
    await tab.press("ArrowUp", "p");
    const { checksum } = await tab.game();
    const friend = await openTab(context, { url: await tab.sharedLink("#share"), seed: 5 });
    await friend.frames(300);
    assert.equal((await friend.scene()).activity, "replaying");
    assert.equal((await friend.game()).checksum, checksum);
    await friend.click("#challenge");
    assert.equal((await friend.scene()).activity, "playing");
    assert.equal((await friend.game()).seed, 77);
    assert.deepEqual(friend.faults, []);
  },
);

test("a bad link gets its cause, and names in a good one stay text", {}, async (tab) => {
  const replay = pack(readFileSync("tests/samples/replays/pong-modern.replay"));
  for (const [fragment, cause] of [
    [`replay=${replay.slice(0, -20)}`, /damaged or cut short/],
    [`replay=${replay.slice(0, 90)}${replay.slice(94)}`, /damaged or cut short/],
    ["level=%3Cb%3E", /damaged or cut short/],
    [`level=${"A".repeat(40_000)}`, /longer than the limit of 32768/],
    [`replay=${pack(" ".repeat(5_000_000))}`, /more than the limit of 1024 KiB/],
    [`replay=${pack(`twobit replay 1\ngame ${MARKUP}\n`)}`, /line 2: .*<img/],
    ["daily=2026-02-30", /Cannot open this link/],
  ]) {
    await follow(tab, fragment);
    assert.match(await tab.notices(), cause);
  }
  await follow(tab, `level=${pack(easyLevel(MARKUP))}`);
  assert.equal(await tab.text("#note"), MARKUP);
  await tab.use("#my-levels");
  assert.equal(await tab.text("#shelf-list"), MARKUP);
  assert.equal(await tab.page.locator("img, b").count(), 0);
});

function fixTheDate() {
  const RealDate = Date;
  window.Date = class extends RealDate {
    constructor() {
      super(2027, 0, 5, 12);
    }
  };
}

test(
  "the daily game has a streak and a line to share, whose link is the run to beat",
  { prepare: fixTheDate },
  async (tab, context) => {
    await tab.choose("Nibbles", "Daily");
    assert.ok((await tab.lines()).includes("Today: 2027-01-05"));
    await tab.choose("Play");
    const { checksum } = await tab.game();
    await tab.steerToFood();
    await tab.choose(...((await tab.scene()).activity === "typing" ? ["Save"] : []));
    const { record } = await tab.game();
    const [line, url] = (await tab.sharedLink("#afterwards button")).split("\n");
    assert.match(line, RegExp(`^twobit Nibbles daily 2027-01-05: score ${record}.*, streak 1$`));
    const friend = await openTab(context, { url, seed: 9 });
    await friend.click("#challenge");
    assert.equal((await friend.game()).checksum, checksum);
    assert.match(await friend.text("#stats"), RegExp(`Friend ${record}`));
    assert.ok(await friend.page.evaluate(() => window.twobit.picture().ghost.cells.length > 0));
    await friend.steerToFood();
    await friend.choose(...((await friend.scene()).activity === "typing" ? ["Save"] : []));
    assert.match((await friend.lines()).join(), /Your friend wins with|A tie at|You beat your friend/);
  },
);

// ## Campaigns
test("a folder is a campaign, whose stars and progress last", {}, async (tab) => {
  const parent = mkdtempSync(join(tmpdir(), "twobit-"));
  try {
    const folder = join(parent, "Stroll");
    mkdirSync(folder);
    writeFileSync(join(folder, "notes.txt"), "not a level");
    for (const [file, name, gap] of [
      ["1", "First", 1],
      ["2", "Second", 2],
      ["10", "Third", 3],
    ]) {
      writeFileSync(join(folder, `${file}.nsnake`), easyLevel(name, gap));
    }
    await tab.openFiles([folder], "#folder-chooser");
  } finally {
    rmSync(parent, { recursive: true });
  }
  await tab.framesUntil("menu");
  assert.match((await tab.lines()).join(), /Level cleared: .*★.*,Next level/);
  await tab.load();
  await tab.choose("Nibbles", "Adventure", "Stroll", "Level");
  assert.match((await tab.lines()).join(), /1 First: \d+ ★.*,2 Second: ☆☆☆,3 Third: ,/);
  assert.equal(await tab.page.locator("#lines .card:disabled").count(), 1);
});

test("a level of GNOME Nibbles plays as it is", {}, async (tab) => {
  const rows = Array.from({ length: 66 }, (_, y) =>
    y % 65 === 0 ? "c".repeat(92) : `b${"a".repeat(90)}b`,
  );
  rows[30] = `b${"p".padStart(20, "a").padEnd(90, "a")}b`;
  await tab.drop({ name: "level001.gnl", text: `${rows.join("\r\n")}\r\n` });
  const { columns, rows: height, cells } = await tab.picture();
  assert.deepEqual([columns, height, cells[0]], [92, 66, KIND.WALL]);
});

// ## The export
test(
  "an export merges in, and merging twice changes nothing",
  { settings: { "pong.modern.to": 1 } },
  async (tab) => {
    const lose = async () => {
      await tab.choose("Pong", "Play");
      await tab.framesUntil("typing");
      await tab.press("Enter", "Escape", "Escape");
      return { name: "export.json", text: (await tab.download("#export")).text };
    };
    await tab.drop({ name: "a.nsnake", text: easyLevel("Kept") });
    await tab.framesUntil("menu");
    await tab.press("Escape", "Escape");
    const [earlier, later] = [await lose(), await lose()];
    await tab.page.evaluate(() => localStorage.clear());
    await tab.load();
    await tab.openFiles([earlier, later, earlier]);
    await tab.openFiles([later]);
    assert.match(await tab.notices(), /all of export.json already/);
    assert.deepEqual(JSON.parse((await tab.download("#export")).text), JSON.parse(later.text));
    await tab.choose("Pong", "Scores");
    assert.match((await tab.lines()).join(), /Won 0: Lost 2/);
    await tab.press("Escape", "Escape");
    await tab.choose("Nibbles", "Scores");
    assert.match((await tab.lines()).join(), /on Kept.*Stars: ★/);
  },
);

test(
  "version 1 of the export opens as an editor may save it, and a bad one says why",
  {},
  async (tab) => {
    const text = readFileSync("tests/samples/export-1.json", "utf8");
    for (const [bad, cause] of [
      [text.slice(0, -30), /damaged or cut short/],
      [text.replace('"version": 1', '"version": 2'), /newer/],
      [text.replace('"level.', '"other.'), /damaged/],
      ['{"format": "other"}', /not an export/],
    ]) {
      await tab.openFiles([{ name: "export.json", text: bad }]);
      assert.match(await tab.notices(), cause);
      assert.deepEqual(await tab.storage(), {});
    }
    await tab.openFiles([
      { name: "export.json", text: `\uFEFF\r\n${text.replaceAll("\n", "\r\n")}` },
    ]);
    await tab.choose("Pong", "Scores", "1. YOU");
    await tab.press("Escape", "Escape");
    await tab.choose("Continue");
    assert.equal((await tab.game()).checksum, "ad055273");
  },
);
