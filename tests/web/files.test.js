// Replays and levels, going in and out of the page.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { KIND } from "../../src/ports/web/contracts.js";
import { checkReplay, pageTests } from "./support.js";

const test = pageTests();
const REPLAYS = "tests/samples/replays";
const textOf = (path) => readFileSync(path, "utf8");

/** The line of `twobit replay --check`, from the page. */
async function summary(tab) {
  const { game, result, score, checksum } = await tab.game();
  const steps = /step (\d+)/.exec((await tab.scene()).note)[1];
  return `${game} ${result} ${steps} ${score.join(" ")} ${checksum}\n`;
}

async function watchToTheEnd(tab) {
  await tab.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp");
  for (let i = 0; i < 100 && !(await tab.scene()).note.includes("the end"); i++) {
    await tab.frames(200);
  }
}

test("every kept replay ends as it does natively", {}, async (tab) => {
  const names = readdirSync(REPLAYS).filter((name) => name.endsWith(".replay"));
  assert.ok(names.length >= 9);
  for (const name of names) {
    await tab.openFiles([join(REPLAYS, name)]);
    await watchToTheEnd(tab);
    assert.equal(await summary(tab), textOf(join(REPLAYS, name.replace(/replay$/, "txt"))));
  }
});

test("the terminal program checks a downloaded replay", {}, async (tab) => {
  await tab.choose("Nibbles", "Play");
  await tab.frames(200);
  await tab.press("w", "a");
  await tab.frames(100);
  await tab.press("Escape");
  const { checksum } = await tab.game();
  await tab.press("Escape");
  const { name, path } = await tab.download();
  assert.equal(name, "nibbles-endless-1.replay");
  const line = checkReplay(path);
  assert.match(line, new RegExp(`^nibbles unfinished .* ${checksum}\n`));
});

test("a dropped replay plays, as a Windows editor saves it", {}, async (tab) => {
  const text = `\uFEFF${textOf(join(REPLAYS, "pong-modern.replay")).replaceAll("\n", "\r\n")}`;
  await tab.drop({ name: "match.txt", text });
  await tab.press("Space", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.match((await tab.scene()).note, /step 2 of 4772, paused/);
});

test("a replay jumps from round to round, and names each crash", {}, async (tab) => {
  const text = textOf(join(REPLAYS, "nibbles-duel-power-ups.replay"));
  await tab.drop({ name: "duel.replay", text });
  await tab.press("Space", "n", "n");
  assert.match((await tab.scene()).note, /step 1122 of 1766, paused. Round 2: P1 hit itself$/);
  await tab.page.getByRole("button", { name: "Previous round" }).click();
  await tab.frames(2);
  assert.match(await tab.page.locator("#note").innerText(), /Round 1: P1 hit P2's body$/);
});

const MARKUP = "<img src=x><b>";

test("a level plays, and its name stays text", {}, async (tab) => {
  const text = textOf("tests/samples/level-1.nsnake").replace("Two rooms", MARKUP);
  await tab.openFiles([{ name: "rooms.nsnake", text }]);
  const { rows, cells } = await tab.picture();
  assert.deepEqual([rows, cells.slice(0, 22)], [10, Array(22).fill(KIND.WALL)]);
  await tab.press("Escape", "Escape");
  await tab.choose("Options");
  assert.ok((await tab.lines()).includes("Field: open"));
  await tab.choose(MARKUP);
  assert.ok((await tab.lines()).includes(`Field: ${MARKUP}`));
  await tab.load();
  await tab.choose("Nibbles", "Options", MARKUP);
  assert.equal(await tab.page.locator("img, b").count(), 0);
});

test("a bad file gets its cause, as text", {}, async (tab) => {
  const replay = textOf(join(REPLAYS, "pong-modern.replay"));
  const archive = textOf("tests/samples/export-1.json");
  const cases = [
    [replay.slice(0, replay.indexOf("end")), /cut short/],
    [replay.replace("seed 11", "seed 12"), /damaged/],
    [replay.replace("replay 1", "replay 99"), /newer/],
    [replay.replace("game pong", `game ${MARKUP}`), /line 2: .*<img src=x><b>/],
    ["start\n#".padEnd(300_000, "#"), /larger than the limit of 256 KiB/],
    [`Here it is:\n${replay}`, /line 1: .*replay/],
    ["\0\x01\x02", /not a text file/],
    ["", /the file is empty/],
    ["\uFEFF \r\n", /the file is empty/],
    [`Here it is:\n${archive}`, /text before the export's first "\{"/],
    [`${archive}\nBye`, /damaged or cut short/],
    [Buffer.from(`\uFEFF${archive}`, "utf16le"), /UTF-16/],
    ["<!doctype html>\n", /not a level, a replay or an export/],
    ["start\n\t#\nend\n", /line 2: a tab/],
  ];
  for (const [text, cause] of cases) {
    await tab.openFiles([{ name: MARKUP, text }]);
    assert.match(await tab.notices(), cause);
    assert.ok((await tab.notices()).includes(MARKUP));
    assert.equal(await tab.page.locator("img, b").count(), 0);
    assert.deepEqual(await tab.lines(), ["Pong", "Nibbles"]);
  }
  await tab.drop({ name: "twobit.json", text: "" }, { name: "list.JSON", text: "[1]" });
  assert.match(await tab.notices(), /twobit.json: the file is empty\n.*JSON: it is not an export/);
});
