// The tour, walked from its first page to its last.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { BUILD, pageTests } from "./support.js";

const test = pageTests();
const withoutBlanks = (text) => text.replace(/\s/g, "");

test("each stop has its title and all the code of its file, and fits a phone", {}, async (_, context) => {
  const page = await context.newPage();
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto(pathToFileURL(join(BUILD, "tour/index.html")).href);
  const files = await page.locator("ol code").allTextContents();
  const titles = await page.locator("ol a").allTextContents();
  for (const title of ["The match loop", "Rollback", "Pong’s computer players", "Add a game"]) {
    assert.ok(titles.includes(title), title);
  }
  assert.equal(files[0], "src/core/pad.h");
  for (const [index, file] of files.entries()) {
    await page.goto(await page.locator("[rel=next]").evaluate((link) => link.href));
    assert.deepEqual(await page.locator("h1").allTextContents(), [titles[index]]);
    const overflow = await page.evaluate(
      () => [...document.querySelectorAll("html, pre")].filter((box) => box.scrollWidth > box.clientWidth).length,
    );
    assert.equal(overflow, 0, `${file} is wider than a phone`);
    const shown = (await page.locator(".code").allTextContents()).join("");
    const code = readFileSync(file, "utf8").replace(/^ *\/\/.*$/gm, "");
    assert.equal(withoutBlanks(shown), withoutBlanks(code));
  }
  assert.equal(await page.locator("[rel=next]").count(), 0);
});
