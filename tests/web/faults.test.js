// Slips that people make, and habits of their machines. None may do what was not intended.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PORTRAIT, humans, pageTests, plugInGamepads } from "./support.js";

const test = pageTests();
const SLOW_SNAKE = { "nibbles.endless.speed": 1 };
const QUICK_MATCH = { "pong.modern.to": 1 };
const LEVEL = { name: "rooms.nsnake", text: readFileSync("tests/samples/level-1.nsnake", "utf8") };

const isPaused = async (tab) => (await tab.lines())[0] === "Paused";
const focused = (tab) => tab.page.evaluate(() => document.activeElement.textContent.trim());
const settingsOf = async (tab) =>
  Object.keys(await tab.storage()).filter((key) => key.includes("setting"));

// ## Fingers
test(
  "a swipe is a swipe anywhere, across a button too",
  { device: PORTRAIT, settings: SLOW_SNAKE },
  async (tab) => {
    await tab.choose("Nibbles", "Play");
    await tab.press("ArrowUp");
    await tab.nextMove();
    await tab.settle();
    const [x, y] = await tab.middleOf("#button-a");
    for (const [from, to, way] of [
      [[x - 20, y], [x + 90, y], "right"],
      [[x, 800], [x, 740], "up"],
      [[x + 90, y], [x - 90, y], "left"],
    ]) {
      await tab.touch("touchStart", from);
      await tab.touch("touchMove", to);
      await tab.touch("touchEnd");
      assert.equal(await tab.nextMove(), way);
    }
  },
);

test("the tap after a quick swipe counts", { device: PORTRAIT }, async (tab) => {
  await tab.choose("Pong", "Play");
  await tab.settle();
  await tab.flick([100, 200], [0, 200]);
  await tab.tap("#pause");
  assert.ok(await isPaused(tab));
});

test(
  "a paddle follows a finger that is off the field, or was down before play went on",
  { device: PORTRAIT },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.settle();
    const dragTo = async (y) => {
      await tab.touch("touchMove", [40, y]);
      await tab.frames(20);
      return (await tab.paddles())[0];
    };
    const [start] = await tab.paddles();
    await tab.touch("touchStart", [40, 760]);
    assert.ok(Math.abs((await dragTo(761)) - start) <= 2);
    const high = await dragTo(720);
    assert.ok(high < start - 15 && (await dragTo(790)) > start + 10);
    await tab.touch("touchEnd");

    // The finger stays on the glass while another taps Resume.
    await tab.press("p");
    await tab.frames(20);
    const [paused] = await tab.paddles();
    await tab.touch("touchStart", [40, 800]);
    const resume = await tab.middleOf("#lines :text('Resume')");
    await tab.touch("touchStart", [40, 800], resume);
    await tab.session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [{ x: resume[0], y: resume[1], id: 1 }],
    });
    await tab.settle();
    assert.equal((await tab.scene()).activity, "playing");
    await tab.frames(100);
    assert.ok((await dragTo(740)) < paused - 15);
  },
);

test(
  "initials are a text field and a button, which a swipe leaves alone",
  { device: PORTRAIT, settings: QUICK_MATCH },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.framesUntil("typing");
    await tab.touch("touchStart", [200, 800]);
    await tab.touch("touchMove", [200, 700]);
    await tab.touch("touchEnd");
    await tab.frames(5);
    assert.equal((await tab.lines()).at(-1), "YOU");
    await tab.tap(".initials input");
    await tab.page.getByRole("textbox", { name: "Your initials" }).fill("zed");
    await tab.tap(".initials button");
    await tab.choose("Scores");
    assert.match((await tab.lines()).join(), /1\. ZED/);
  },
);

test(
  "a paddle's key that is still held types no initials",
  { settings: QUICK_MATCH },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.frames(200);
    await tab.page.keyboard.down("w");
    await tab.framesUntil("typing");
    await tab.frames(60);
    await tab.page.keyboard.down("w");
    await tab.page.keyboard.up("w");
    await tab.press("ArrowUp");
    assert.equal((await tab.lines()).at(-1), "YOU");
    await tab.press("w", "e");
    assert.equal((await tab.lines()).at(-1), "WE-");
  },
);

// ## The mouse
test("double clicks, quick clicks and near misses do nothing unintended", {}, async (tab) => {
  const { mouse } = tab.page;
  async function doubleClick(selector) {
    await tab.frames(20);
    await mouse.move(...(await tab.middleOf(selector)));
    for (const clickCount of [1, 2]) {
      await mouse.down({ clickCount });
      await mouse.up({ clickCount });
      await tab.frames(10);
    }
  }
  await doubleClick("#lines :text('Pong')");
  const title = await tab.lines();
  assert.deepEqual(title.slice(0, 4), ["Play", "Mode: singles", "Player 2: normal", "Play to: 11"]);
  await tab.choose("Options");
  await doubleClick("#lines :text-is('Back')");
  await tab.frames(60);
  assert.deepEqual([await tab.lines(), await settingsOf(tab)], [title, []]);

  const less = await tab.middleOf("[aria-label='Play to: less']");
  await mouse.move(...less);
  for (const clickCount of [1, 2, 3, 4]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    await tab.frames(5);
  }
  assert.ok((await tab.lines()).includes("Play to: 7"));

  await tab.choose("Play");
  await tab.press("p");
  await tab.frames(20);
  await tab.finishAnimations();
  const { x, y, height } = await tab.page.locator("#lines button").first().boundingBox();
  await mouse.click(x + 100, y + height + 8);
  await tab.frames();
  assert.ok(await isPaused(tab));
});

test("nothing moves when a value changes", {}, async (tab) => {
  await tab.choose("Nibbles");
  const places = () =>
    Promise.all(
      ["[role=radio] >> nth=4", "#lines :text-is('Options')"].map((selector) =>
        tab.middleOf(selector),
      ),
    );
  await tab.finishAnimations();
  const before = await places();
  for (const mode of ["Adventure", "Daily", "Duel", "Classic"]) {
    await tab.choose(mode);
    assert.deepEqual(await places(), before, mode);
  }
});

// ## Being disturbed
test("a right click, leaving full screen and turning the phone all pause", {}, async (tab) => {
  const resume = async () => {
    await tab.until(() => window.twobit.describe().activity === "menu");
    await tab.frames();
    assert.ok(await isPaused(tab));
    await tab.choose("Resume");
  };
  await tab.choose("Pong", "Play");
  await tab.page.keyboard.down("w");
  await tab.frames(2);
  await tab.page.mouse.click(500, 400, { button: "right" });
  await tab.frames();
  await resume();
  const paddles = await tab.paddles();
  await tab.frames(110);
  assert.equal((await tab.paddles())[0], paddles[0], "the key is stuck");

  await tab.page.setViewportSize({ width: 500, height: 700 });
  await tab.settle();
  await resume();

  await tab.press("f");
  await tab.until(() => document.fullscreenElement !== null);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.settle();
  await resume();
});

test(
  "an unplugged gamepad pauses, and seats keep their pads",
  { settings: humans("pong.modern", 2), prepare: plugInGamepads },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.page.evaluate(() => (window.gamepads[0] = null));
    await tab.frames();
    assert.ok(await isPaused(tab));
    assert.match(await tab.notices(), /Gamepad 1 has been unplugged/);
    await tab.choose("Resume");
    await tab.frames(100);
    const [left, right] = await tab.paddles();
    await tab.page.evaluate(() => window.holdButton(2, 12, true));
    await tab.frames(5);
    const moved = await tab.paddles();
    assert.ok(moved[0] === left && moved[1] < right, `${moved}`);
  },
);

test("Help has the input, and gives the focus back", { prepare: plugInGamepads }, async (tab) => {
  const isOpen = () => tab.page.isVisible("#manual");
  await tab.choose("Pong", "Play");
  await tab.click("#help");
  await tab.press("p", "ArrowDown");
  await tab.page.evaluate(() => window.tapButton(0, 0));
  await tab.settle();
  assert.ok(!(await isOpen()) && (await isPaused(tab)));

  await tab.click("#help");
  await tab.press("Escape");
  await tab.settle();
  assert.equal(await focused(tab), "Resume");
  await tab.press("Enter");
  assert.ok(!(await isOpen()) && !(await isPaused(tab)));

  await tab.click("#help");
  await tab.drop(LEVEL);
  assert.ok(!(await isOpen()));
  assert.equal((await tab.game()).game, "nibbles");
});

// ## What was asked for
test(
  "Download gives the replay on screen, which leads back to Scores",
  { settings: QUICK_MATCH },
  async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.framesUntil("typing");
    await tab.choose("Save", "Menu", "Classic", "Play");
    await tab.frames(100);
    await tab.press("Escape", "Escape");
    await tab.choose("Scores", "1.");
    assert.equal((await tab.download()).name, "pong-modern-1.replay");
    await tab.press("Escape");
    assert.equal((await tab.lines())[0], "High scores");
  },
);

test("two dropped levels both open", {}, async (tab) => {
  await tab.drop(LEVEL, { name: "b.nsnake", text: LEVEL.text.replace("Two rooms", "Twin") });
  assert.match(await tab.notices(), /Two rooms, Twin/);
  await tab.press("Escape", "Escape");
  await tab.choose("Options", "Twin", "Two rooms");
});

// ## Keyboards and gamepads of other kinds
function useOtherDevices() {
  const azerty = new Map(Object.entries({ KeyW: "z", KeyA: "q" }));
  Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => azerty } });
  window.gamepad = { index: 0, mapping: "", axes: [0, 0], buttons: [] };
  navigator.getGamepads = () => [window.gamepad];
}

test(
  "other layouts and gamepads work, or say why not",
  { settings: humans("pong.modern", 2), prepare: useOtherDevices },
  async (tab) => {
    assert.match(await tab.notices(), /does not know gamepad 1's layout/);
    await tab.press("Numpad2", "Enter");
    assert.equal((await tab.scene()).title, "Nibbles");
    await tab.press("Escape");
    await tab.choose("Pong", "Play");
    assert.match(await tab.text("#hints"), /^ZS player 1/);
    const [left] = await tab.paddles();
    await tab.page.evaluate(() => (window.gamepad.axes = [0, 1]));
    await tab.frames(5);
    assert.ok((await tab.paddles())[0] > left);
    await tab.page.dispatchEvent("body", "keydown", { key: "з", code: "KeyP" });
    await tab.frames();
    assert.ok(await isPaused(tab));
  },
);

test("a typed number begins afresh after a wait, and Backspace corrects it", {}, async (tab) => {
  const target = async () => (await tab.lines())[3];
  await tab.choose("Pong");
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "5");
  await tab.frames(90);
  await tab.press("7");
  assert.equal(await target(), "Play to: 7");
  await tab.frames(90);
  await tab.press("2", "1");
  assert.equal(await target(), "Play to: 21");
  await tab.frames(90);
  await tab.press("Backspace", "5");
  assert.equal(await target(), "Play to: 25");
});

// ## Saying what is going on
test(
  "the page says that you are watching, and that classic has no end",
  { settings: { "pong.modern.p1": "hard" } },
  async (tab) => {
    const words = () => tab.page.locator("footer").innerText();
    await tab.choose("Pong", "Play");
    assert.match(await words(), /You are watching/);
    await tab.press("Escape");
    await tab.choose("Classic", "Play");
    assert.match(await words(), /no end/);
    await tab.press("Escape", "Escape");
    await tab.click("#canvas");
    await tab.framesUntil("demo");
    assert.match(await words(), /Demo[^]*Computers are playing/);
    await tab.press("x");
    assert.equal((await tab.scene()).scene, "title");
  },
);
