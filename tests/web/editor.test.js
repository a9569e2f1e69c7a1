// The level editor.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { KIND } from "../../src/ports/web/contracts.js";
import { fillStorage, levelText, shelf, storedLevels, storedUnder } from "./levels.js";
import { BUILD, SMALL_PHONE, openTab, tabTests } from "./support.js";

const test = tabTests({ device: { ...SMALL_PHONE, reducedMotion: "reduce" }, prepare: missOtherTabs });

async function openEditor(tab) {
  await tab.use("#edit");
  await tab.settle();
  await tab.finishAnimations();
  return cellsOf(tab);
}

/** Returns where on the page a cell of 20x17 now is. */
async function cellsOf(tab) {
  const { x, y, width, height } = await tab.page.locator("#board").boundingBox();
  const margin = (width / 20.625) * 0.3125;
  return (column, row) => [
    x + margin + ((column + 0.5) * (width - 2 * margin)) / 20,
    y + margin + ((row + 0.5) * (height - 2 * margin)) / 17,
  ];
}

async function gridOf(tab) {
  const lines = (await storedLevels(tab))[0].split("\n");
  return lines.slice(lines.indexOf("start") + 1, -2);
}

test("a mouse paints, with a mirror, and undoes", async (tab) => {
  const at = await openEditor(tab);
  const { mouse } = tab.page;
  await tab.use("[name=across]");
  await mouse.move(...at(1, 2));
  await mouse.down();
  await mouse.move(...at(5, 2));
  await mouse.up();
  assert.equal((await gridOf(tab))[2], ".#####........#####.");
  await mouse.click(...at(3, 2), { button: "right" });
  assert.equal((await gridOf(tab))[2], ".##.##........##.##.");
  await tab.press("Control+z", "Control+z");
  assert.equal((await gridOf(tab))[2], ".".repeat(20));
  await tab.use("#redo");
  assert.equal((await gridOf(tab))[2], ".#####........#####.");
  await tab.page.dispatchEvent("#board", "keydown", { key: "Н", code: "KeyY", ctrlKey: true });
  assert.equal((await gridOf(tab))[2], ".##.##........##.##.");
});

const paintedIn = (grid) =>
  grid.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === "#" ? [`${x},${y}`] : [])));

test("a finger paints, a tap paints one cell, and two fingers zoom and pan", async (tab) => {
  let at = await openEditor(tab);
  await tab.touch("touchStart", at(6.4, 6));
  await tab.touch("touchMove", at(7, 6.3));
  await tab.touch("touchEnd");
  assert.deepEqual(paintedIn(await gridOf(tab)), ["6,6"]);
  await tab.touch("touchStart", at(6, 7));
  await tab.touch("touchMove", at(6, 9));
  await tab.touch("touchEnd");
  const wall = ["6,6", "6,7", "6,8", "6,9"];
  assert.deepEqual(paintedIn(await gridOf(tab)), wall);
  assert.equal(await tab.text("#warnings span"), "Start 1 faces a wall");
  await tab.tap("[title=Start]");
  await tab.touch("touchStart", at(5, 8));
  await tab.touch("touchEnd");
  assert.equal(await tab.text("#warnings span"), "");

  // The first finger has begun to paint when the second lands.
  await tab.use("[title=Wall]");
  await tab.touch("touchStart", at(9, 7));
  await tab.touch("touchMove", at(11, 7));
  await tab.touch("touchStart", at(11, 7), at(15, 7));
  const [first, second] = [at(4, 10), at(16, 10)];
  await tab.touch("touchMove", first, second);
  await tab.touch("touchEnd");
  at = await cellsOf(tab);
  const misses = [...at(11, 7), ...at(15, 7)].map((got, i) => got - [...first, ...second][i]);
  assert.ok(misses.every((miss) => Math.abs(miss) < 8), `${misses}`);
  await tab.touch("touchStart", at(13, 5));
  await tab.touch("touchEnd");
  assert.deepEqual(paintedIn(await gridOf(tab)), ["13,5", ...wall]);
});

test("a warning is in view, in the editor's words, and marks its cell", async (tab) => {
  const at = await openEditor(tab);
  const isRinged = (x, y) =>
    tab.page.evaluate(([left, top]) => {
      const board = document.getElementById("board");
      const box = board.getBoundingClientRect();
      const [red, , blue] = board.getContext("2d").getImageData(left - box.x, top - box.y, 1, 1).data;
      return red > 200 && blue < 150;
    }, at(x + 0.8, y));
  await tab.press("ArrowDown", "B", "ArrowDown", "ArrowDown", "ArrowDown", "t");
  assert.equal(await tab.text("#warnings"), "Exit 3 has no warp 3 1 of 2 ›");
  assert.deepEqual([await isRinged(0, 4), await isRinged(0, 1)], [true, false]);
  await tab.tap("#warnings");
  assert.equal(await tab.text("#warnings span"), "Door 2 has no key 2 in reach");
  assert.deepEqual([await isRinged(0, 4), await isRinged(0, 1)], [false, true]);
  await tab.page.focus("#board");
  await tab.press("ArrowDown", "S");
  assert.match(await tab.text("#warnings"), /^It cannot be played yet: warp 2 needs exit 2, or/);
  assert.ok(await isRinged(0, 2));
  const { y, height } = await tab.page.getByRole("radio", { name: "Start, key, door or warp 4" }).boundingBox();
  assert.ok(y + height <= SMALL_PHONE.viewport.height);
});

/** Of each cell in the first four rows and columns: its commonest bright colour, and its outline. */
function looksOf(id) {
  const canvas = document.getElementById(id);
  const size = canvas.width / (12 + 12 / 32);
  const look = (x, y) => {
    const place = [x, y].map((cell) => Math.round((cell + 12 / 64) * size));
    const { data } = canvas.getContext("2d").getImageData(...place, size, size);
    const dots = [...new Uint32Array(data.buffer)].map((dot) => ((dot >> 8) & 255) > 115 && dot);
    const count = (color) => dots.filter((dot) => dot === color).length;
    const [color] = [...new Set(dots)].filter(Boolean).sort((a, b) => count(b) - count(a));
    return { color, dots: dots.map((dot) => dot === color) };
  };
  return [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => look(x, y)));
}

test("pairs match by colour and differ in shape, in play and in the editor", async (tab) => {
  const grid = "abcd\nABCD\nRSTU\nrstu\n......1";
  const text = `name = Pairs\nformat = 2\nsize = 12x8\napples = 0\nstart\n${grid}\nend\n`;
  await tab.drop({ name: "a.nsnake", text });
  await tab.settle();
  await tab.settle();
  const played = await tab.page.evaluate(looksOf, "canvas");
  await edit(tab, "Pairs");
  await tab.settle();
  const edited = await tab.page.evaluate(looksOf, "board");
  const colorsOf = (rows) => rows.map((row) => row.map(({ color }) => color));
  const [keys, doors, warps, exits] = colorsOf(played);
  assert.deepEqual([doors, exits, colorsOf(edited)], [keys, warps, colorsOf(played)]);
  for (const row of [...played, ...edited]) {
    row.forEach((one, i) =>
      row.slice(0, i).forEach((other) => {
        assert.notEqual(one.color, other.color);
        assert.ok(one.dots.filter((dot, at) => dot !== other.dots[at]).length > 5);
      }),
    );
  }
});

test("a trial claims no record", async (tab) => {
  await tab.drop({ name: "a.nsnake", text: levelText("Short") });
  await edit(tab, "Short");
  await tab.page.selectOption("[name=walls]", "on");
  for (const goal of ["1", ""]) {
    await tab.page.fill("[name=goal]", goal);
    await tab.use("#try");
    await tab.press("ArrowRight");
    await tab.framesUntil("menu");
    assert.ok((await tab.game()).record > 0);
    assert.doesNotMatch(await tab.page.innerText("main"), /record|high score|best/i);
    await tab.press("Escape");
  }
  assert.deepEqual(await storedUnder(tab, "scores."), []);
});

test(
  "keys make a level, which is tried, downloaded and shared",
  async (tab, context) => {
    await tab.choose("Nibbles", "Adventure", "Play");
    await tab.frames(420);
    await openEditor(tab);
    const before = await tab.storage();
    await tab.press("Space", "Shift+ArrowRight", "ArrowRight", "*", "ArrowRight", "#", "Delete");
    assert.match(await tab.text("#editor-status"), /Column 4, row 1: ground/);
    await tab.page.fill("[name=name]", "Mine");
    await tab.page.fill("[name=goal]", "3");

    await tab.click("#try");
    assert.deepEqual((await tab.picture()).cells.slice(0, 3), [KIND.WALL, KIND.WALL, KIND.FRUIT]);
    assert.match(await tab.text("#stats"), /To go 3/);
    await tab.frames(200);
    await tab.press("Escape", "Escape");
    assert.ok(await tab.page.isVisible("#editor"));
    const played = (stored) =>
      Object.entries(stored)
        .filter(([key]) => /suspended|scores/.test(key))
        .map(([key, text]) => [key, text.replace(/^time \d+/m, "")])
        .sort();
    assert.deepEqual(played(await tab.storage()), played(before));

    const { name, path } = await tab.download("#download-level");
    assert.equal(name, "Mine.nsnake");
    assert.match(
      execFileSync(join(BUILD, "twobit"), ["level", path]).toString(),
      /^20x17, 2 walls\nMine\n##\*/,
    );
    const friend = await openTab(context, { url: await tab.sharedLink("#share-level") });
    assert.equal((await friend.picture()).cells[2], KIND.FRUIT);
    await tab.load();
    await tab.choose("Nibbles", "Endless", "Options", "Mine");
  },
);

const namesIn = (texts) => texts.map((text) => /^name = (.*)/m.exec(text)[1]).sort();
const nameShown = (tab) => tab.page.inputValue("[name=name]");

async function edit(tab, name) {
  await shelf(tab);
  await tab.use(`[aria-label='Edit ${name}']`);
}

test("editing keeps all that a level says, and makes no twin", async (tab) => {
  await tab.openFiles(["tests/samples/level-2.nsnake"]);
  const [text] = await storedLevels(tab);
  await edit(tab, "Vault #2");
  await tab.use("#undo");
  assert.deepEqual(await storedLevels(tab), [text]);
  await tab.page.selectOption("[name=speed]", "3");
  await tab.load();
  await tab.use("#edit");
  await tab.page.selectOption("[name=speed]", "4");
  assert.equal(await tab.text("#standing"), "Saved");
  assert.equal((await storedLevels(tab)).length, 1);
  assert.equal((await tab.download("#download-level")).text, text.replace("= rising", "= 4"));
});

test("what is typed stays, through a touch or a reload", async (tab) => {
  const at = await openEditor(tab);
  const type = async (name, text) => {
    await tab.page.locator(`[name=${name}]`).selectText();
    await tab.page.keyboard.type(text);
  };
  await type("name", "Two words");
  await tab.touch("touchStart", at(19, 1));
  await tab.touch("touchEnd");
  assert.equal(await nameShown(tab), "Two words");
  await tab.use("#undo");
  await tab.use("#undo");
  assert.equal(await nameShown(tab), "My level");
  await tab.use("#redo");
  await tab.use("#redo");
  await type("hint", "Door #2; or \\#3");
  for (const slip of ["", "1"]) {
    await tab.page.fill("[name=rows]", slip);
    await tab.page.focus("[name=goal]");
    assert.equal(await tab.page.inputValue("[name=rows]"), "17");
  }
  await type("columns", "100");
  await tab.load();
  await tab.use("#edit");
  assert.equal(await nameShown(tab), "Two words");
  const grid = await gridOf(tab);
  assert.deepEqual([grid.length, grid[1]], [17, "#".padStart(20, ".").padEnd(100, ".")]);
  assert.equal(await tab.page.inputValue("[name=hint]"), "Door #2; or \\#3");
  await tab.use("#try");
  assert.ok((await tab.page.textContent("main")).includes("Door #2; or \\#3"));
});

test("each level is saved by itself, playable or not, and has its own undo", async (tab) => {
  await tab.drop({ name: "a.nsnake", text: levelText("Other") });
  await openEditor(tab);
  await tab.press("R");
  assert.match(await tab.text("#warnings"), /cannot be played yet/);
  await tab.use("#new-level");
  await tab.press("#");
  await edit(tab, "Other");
  const before = await storedLevels(tab);
  await tab.use("#undo");
  await tab.use("#new-level");
  await tab.load();
  assert.deepEqual(await storedLevels(tab), before);
  assert.match(
    (await shelf(tab)).join("\n"),
    /^My level: .*Cannot be played yet\nMy level 2: [^·]*\nOther: $/,
  );
  assert.equal(await tab.notices(), "");
});

function missOtherTabs() {
  addEventListener("storage", (event) => window.isDeaf && event.stopImmediatePropagation());
}

test(
  "a second tab follows a level, and never overwrites what it has not read",
  async (tab, context) => {
    await openEditor(tab);
    await tab.page.fill("[name=name]", "First");
    const other = await openTab(context);
    await other.use("#edit");
    await other.page.fill("[name=name]", "Second");
    await tab.until(() => document.querySelector("[name=name]").value === "Second");

    await tab.page.evaluate(() => (window.isDeaf = true));
    await other.page.fill("[name=name]", "Theirs");
    await tab.page.fill("[name=name]", "Ours");
    await tab.page.evaluate(() => (window.isDeaf = false));
    await other.until(() => Object.values(localStorage).join().includes("Ours"));
    assert.deepEqual(namesIn(await storedLevels(other)), ["Ours", "Theirs"]);

    await shelf(other);
    await other.use("[aria-label='Delete Ours']");
    await tab.until(() => document.getElementById("standing").textContent === "Deleted");
    await tab.page.fill("[name=name]", "Ours again");
    assert.deepEqual(namesIn(await storedLevels(tab)), ["Ours again", "Theirs"]);
  },
);

test("with storage full it says so, and saves once there is room", async (tab) => {
  await tab.drop({ name: "a.nsnake", text: levelText("Large").replace("12x6", "100x90") });
  await openEditor(tab);
  await tab.page.fill("[name=name]", "Before");
  await fillStorage(tab);
  await tab.page.fill("[name=name]", "After");
  assert.equal(await tab.text("#standing"), "Not saved");
  assert.match(await tab.text("#warnings"), /storage is full/);
  assert.match((await shelf(tab)).join("\n"), /^After: .*Not saved.*\nLarge: $/);
  assert.deepEqual(namesIn(await storedLevels(tab)), ["Before", "Large"]);

  const asksBeforeLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.ok(await tab.page.evaluate(asksBeforeLeaving));

  await fillStorage(tab, false);
  await tab.load();
  assert.deepEqual(namesIn(await storedLevels(tab)), ["After", "Large"]);
});

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

test("with storage blocked, levels last for the visit", async (_, context) => {
  const tab = await openTab(context, { prepare: blockStorage });
  await openEditor(tab);
  await tab.press("#", "ArrowRight", "R");
  assert.equal(await tab.text("#standing"), "Not saved");
  assert.match((await tab.download("#download-level")).text, /^#R\./m);
  await tab.use("#new-level");
  assert.match((await shelf(tab)).join("\n"), /^My level: .*Not saved.*$/);
  assert.match((await tab.download("#export")).text, /#R\./);
  assert.deepEqual(tab.faults, []);
});
