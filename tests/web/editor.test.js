// The level editor.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { KIND } from "../../src/ports/web/contracts.js";
import { BUILD, PORTRAIT, openTab, pageTests } from "./support.js";

const test = pageTests();

async function openEditor(tab) {
  await tab.use("#edit");
  await tab.settle();
  await tab.finishAnimations();
  const { x, y, width, height } = await tab.page.locator("#board").boundingBox();
  const margin = (width / 20.625) * 0.3125;
  return (column, row) => [
    x + margin + ((column + 0.5) * (width - 2 * margin)) / 20,
    y + margin + ((row + 0.5) * (height - 2 * margin)) / 17,
  ];
}

async function gridOf(tab) {
  const lines = (await tab.storage())["twobit.editor.draft"].split("\n");
  return lines.slice(lines.indexOf("start") + 1, -2);
}

test("a mouse paints, with a mirror, and undoes", {}, async (tab) => {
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
});

test("a finger paints, and the checker warns at once", { device: PORTRAIT }, async (tab) => {
  const at = await openEditor(tab);
  await tab.touch("touchStart", at(6, 6));
  await tab.touch("touchMove", at(6, 10));
  await tab.touch("touchEnd");
  assert.deepEqual((await gridOf(tab)).map((row) => row[6]).join(""), "......#####......");
  assert.match(await tab.text("#warnings"), /faces a wall/);
  await tab.tap("[title=Start]");
  await tab.touch("touchStart", at(5, 8));
  await tab.touch("touchEnd");
  assert.equal(await tab.text("#warnings"), "");
});

test(
  "keys make a level, which is tried, saved, downloaded and shared",
  {},
  async (tab, context) => {
    await tab.choose("Nibbles", "Adventure", "Play");
    await tab.frames(200);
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
    const suspended = "twobit.suspended.nibbles.adventure";
    assert.equal((await tab.storage())[suspended], before[suspended]);

    await tab.use("#save");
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

test("editing keeps all that a level says, and Save replaces it", {}, async (tab) => {
  const levels = async () =>
    Object.entries(await tab.storage()).filter(([key]) => key.startsWith("twobit.level."));
  await tab.drop({
    name: "vault.nsnake",
    text: readFileSync("tests/samples/level-2.nsnake", "utf8"),
  });
  const [[, text]] = await levels();
  await tab.use("#my-levels");
  await tab.use("[aria-label='Edit Vault #2']");
  await tab.page.selectOption("[name=speed]", "3");
  await tab.use("#save");
  assert.deepEqual(
    (await levels()).map(([, saved]) => saved),
    [text.replace("speed = rising", "speed = 3")],
  );
  await tab.use("#editor [data-closes]");
  await tab.use("#my-levels");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.use("[aria-label='Delete Vault #2']");
  assert.deepEqual(await levels(), []);
});
