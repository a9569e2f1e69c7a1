// The tour, walked from its first page to its last.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { BUILD, pageTests } from "./support.js";

const test = pageTests();
const withoutBlanks = (text) => text.replace(/\s/g, "");

test("each stop has a heading, and all the code of its file", {}, async (_, context) => {
  const page = await context.newPage();
  await page.goto(pathToFileURL(join(BUILD, "tour/index.html")).href);
  const files = await page.locator("ol a").allTextContents();
  assert.equal(files[0], "src/core/pad.h");
  for (const file of files) {
    await page.goto(await page.locator("[rel=next]").evaluate((link) => link.href));
    assert.equal(await page.locator("h1").count(), 1, file);
    const shown = (await page.locator(".code").allTextContents()).join("");
    const code = readFileSync(file, "utf8").replace(/^ *\/\/.*$/gm, "");
    assert.equal(withoutBlanks(shown), withoutBlanks(code));
  }
  assert.equal(await page.locator("[rel=next]").count(), 0);
});
