// What is typed is what is stored, and keys, the mouse and swipes do what they seem to.
import assert from "node:assert/strict";

import { SMALL_PHONE, pageTests } from "./support.js";

const test = pageTests();
const device = { viewport: { width: 640, height: 480 } };
const lineOf = async (tab, label) => (await tab.lines()).find((line) => line.startsWith(label));

test("a number or initials show what is stored", { device }, async (tab) => {
  const number = tab.page.getByRole("spinbutton", { name: "Play to" });
  await tab.choose("Pong");
  for (const [keys, stored] of [
    [["2", "1", "Enter"], "21"],
    [["9", "9", "Enter"], "99"],
    [["5", "0", "0"], "99"],
    [["2", "1", "ArrowRight"], "22"],
    [["0", "Enter"], "1"],
  ]) {
    await tab.frames(61);
    await number.focus();
    await tab.press(...keys);
    assert.deepEqual(
      [await number.inputValue(), await lineOf(tab, "Play to")],
      [stored, `Play to: ${stored}`],
    );
  }
  await tab.choose("Play");
  await tab.framesUntil("typing");
  const initials = tab.page.getByRole("textbox", { name: "Your initials" });
  for (const [typed, stored] of Object.entries({ "a!я": "A", "øæł": "OAL", "j-p": "J-P", ÅSA: "ASA" })) {
    await initials.selectText();
    await tab.page.keyboard.type(typed);
    await tab.frames();
    assert.equal(await initials.inputValue(), stored);
    assert.equal((await tab.lines()).at(-1), stored.padEnd(3, "-"));
  }
  await tab.choose("Save", "Scores");
  assert.match((await tab.lines()).join(), /1\. ASA/);
});

test("shortcuts go by their letters, and a paddle follows the mouse", { device }, async (tab) => {
  const { mouse, keyboard } = tab.page;
  async function press(key, code, more = {}) {
    for (const type of ["keydown", "keyup"]) {
      await tab.page.dispatchEvent("body", type, { key, code, ...more });
    }
    await tab.frames();
  }
  await tab.choose("Pong");
  for (const mode of ["classic", "modern"]) {
    await press("C", "KeyI"); // Dvorak, with Caps Lock
    assert.equal((await tab.lines()).includes("Mode: classic"), mode === "classic");
  }
  await press("m", "Semicolon"); // AZERTY
  assert.equal((await tab.scene()).hasSound, false);
  const altGr = { ctrlKey: true, altKey: true, modifierAltGraph: true };
  for (const ask of [() => tab.press("Shift+Slash"), () => press("?", "KeyW", altGr)]) {
    await ask();
    assert.ok(await tab.page.isVisible("#manual"));
    await tab.press("Escape");
    assert.equal((await tab.scene()).scene, "title");
  }

  await tab.click("#canvas");
  for (let turn = 0; turn < 4; turn++) {
    await tab.frames(500);
    await (turn < 2 ? mouse.move(9, 99 + turn) : tab.page.focus(turn < 3 ? "#help" : "#more"));
    assert.equal((await tab.scene()).activity, "menu", "the demo has taken over");
  }

  await tab.choose("Play");
  await tab.settle();
  async function paddleAfterMoving(y) {
    await mouse.move(320, y);
    await tab.frames(25);
    return (await tab.paddles())[0];
  }
  const [high, low] = [await paddleAfterMoving(130), await paddleAfterMoving(380)];
  assert.ok(low > high + 30, `${high}, ${low}`);
  await keyboard.down("ArrowUp");
  assert.ok((await paddleAfterMoving(381)) < low - 20, "a nudged mouse has overruled a key");
  await keyboard.up("ArrowUp");
  await press("p", "KeyE"); // BÉPO
  assert.equal((await tab.lines())[0], "Paused");
});

test("a card that was scrolled to takes the first click, and stars have words", { device }, async (tab) => {
  await tab.choose("Nibbles", "Endless", "Options");
  const card = tab.page.locator(".strip > *").last();
  await tab.frames(20);
  await tab.finishAnimations();
  await card.scrollIntoViewIfNeeded();
  await tab.page.mouse.move(...(await tab.middleOf(".strip > :last-child")));
  await tab.page.mouse.down();
  await tab.frames(5);
  await tab.page.mouse.up();
  await tab.frames();
  assert.equal(await card.getAttribute("aria-checked"), "true");

  await tab.choose("Back", "Adventure", "Level");
  assert.ok((await tab.page.getByRole("button", { name: /0 of 3 stars/ }).count()) > 0);
});

test(
  "two turns in one stalled frame both count, and so does a swipe that ends in one",
  { device: SMALL_PHONE, settings: { "nibbles.endless.speed": 1 } },
  async (tab) => {
    /** As the browser reports a finger once the page has time again. */
    const finger = (type, ...points) =>
      tab.page.evaluate(
        ([kind, places]) => {
          const event = ([clientX, clientY], coalescedEvents) =>
            new PointerEvent(kind, { pointerId: 9, buttons: 1, clientX, clientY, coalescedEvents });
          dispatchEvent(event(places.at(-1), places.map((place) => event(place))));
        },
        [type, points],
      );
    await tab.choose("Nibbles", "Play");
    await tab.press("ArrowRight");
    await tab.nextMove();
    await finger("pointerdown", [200, 300]);
    await finger("pointermove", [200, 280], [200, 260], [180, 260], [150, 260]);
    assert.deepEqual([await tab.nextMove(), await tab.nextMove()], ["up", "left"]);
    await finger("pointerup", [150, 300]);
    assert.equal(await tab.nextMove(), "down");
  },
);
