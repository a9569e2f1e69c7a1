// Everybody can use it: with a screen reader, with keys alone, or on a very small screen.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { PORTRAIT, pageTests } from "./support.js";

const test = pageTests();
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const settings = { "pong.modern.to": 1 };

/** Goes through every kind of screen and dialog. */
async function tour(tab, visit) {
  const stop = async (name) => {
    await tab.settle();
    await tab.finishAnimations();
    await visit(name);
  };
  await stop("home");
  await tab.choose("Nibbles");
  await stop("title");
  await tab.choose("Options");
  await stop("options");
  await tab.choose("Back", "Adventure", "Level");
  await stop("levels");
  await tab.press("Escape", "Escape");
  await tab.choose("Pong", "Play");
  await stop("play");
  await tab.framesUntil("typing");
  await stop("initials");
  await tab.choose("Save");
  await stop("result");
  await tab.choose("Scores");
  await stop("scores");
  await tab.choose("1.");
  await stop("replay");
  for (const button of ["#help", "#more", "#edit"]) {
    await tab.use(button);
    await stop(button);
    await tab.use(button === "#edit" ? "[value=slow]" : "dialog[open] [data-closes]");
  }
  await tab.use("#new-level");
  await tab.use("[value=life]");
  await tab.use("#other-levels");
  await tab.use("[aria-label='Delete My level']");
  await stop("shelf");
}

test("axe-core finds nothing serious", { settings }, async (tab) => {
  await tab.page.evaluate(AXE);
  const findings = [];
  await tour(tab, async (name) => {
    const { violations } = await tab.page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    findings.push(...serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`));
  });
  assert.deepEqual(findings, []);
});

function findUnreachable() {
  const within = document.querySelector("dialog[open]") ?? document;
  const controls = [...within.querySelectorAll("button:enabled, input, select")];
  return controls
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => {
      control.scrollIntoView({ block: "center", inline: "center" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const isOnTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      return (
        !isOnTop || Math.min(width, height) < 44 || scrollX + scrollY + document.body.scrollTop > 0
      );
    })
    .map((control) => control.id || control.ariaLabel || control.textContent);
}

const tiny = { ...PORTRAIT, deviceScaleFactor: 1, viewport: { width: 320, height: 454 } };

test(
  "at 320x454 every control is 44 pixels and within reach",
  { device: tiny, settings },
  async (tab) => {
    await tour(tab, async (name) =>
      assert.deepEqual(await tab.page.evaluate(findUnreachable), [], name),
    );
  },
);

test("a screen reader hears whose score it is, each change, and a replay", {}, async (tab) => {
  const speech = () => tab.text("[aria-live=polite]#speech");
  await tab.press("Enter", "ArrowDown", "ArrowRight");
  assert.match(await speech(), /^Mode: ladder\. Eight opponents/);
  assert.ok(
    await tab.page
      .getByRole("radio", { name: "Ladder", checked: true })
      .evaluate((radio) => radio === document.activeElement),
  );
  await tab.press("ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight");
  assert.equal(await speech(), "Play to: 12");
  await tab.frames(1000);
  assert.equal((await tab.scene()).activity, "menu", "the demo has taken the menu");
  await tab.choose("Play");
  await tab.frames(400);
  assert.equal(await tab.text("[aria-live=polite]#spoken-score"), "You 0, Normal 1");
  await tab.press("p");
  assert.equal(await speech(), "Paused");
  await tab.choose("Menu", "Last replay");
  assert.match(await speech(), /^Pong\. Replay: +speed 1x/);
  await tab.press("Space");
  assert.match(await speech(), /paused/);
});

test("Tab and the arrows move the same cursor", {}, async (tab) => {
  const line = async () => (await tab.lines())[(await tab.scene()).cursor];
  await tab.press("Enter", "Tab", "Tab");
  assert.equal(await line(), "Player 2: normal");
  await tab.press("ArrowDown", "ArrowDown", "ArrowRight");
  assert.equal(await line(), "Scores");
  await tab.press("Enter");
  assert.equal((await tab.lines())[0], "High scores");
});
