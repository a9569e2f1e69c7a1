// Both games, with keys, fingers and gamepads.
import assert from "node:assert/strict";
import { join } from "node:path";

import { BUILD, LANDSCAPE, PORTRAIT, pageTests } from "./support.js";

const test = pageTests();
const COUNTDOWN = 200;
const TWO_PEOPLE = { "pong.modern.p2": "human" };
const SLOW_SNAKE = { "nibbles.endless.speed": 1 };

const paddles = async (tab) => (await tab.game()).sprites.slice(0, 2).map(({ y }) => y);

/** Runs frames up to the next move, and returns which way the snake's head has gone. */
async function nextMove(tab) {
  const head = ({ field }) =>
    field.map((row, y) => ({ x: row.search(/[<>^v]/), y })).find(({ x }) => x >= 0);
  const from = head(await tab.game());
  do {
    await tab.frames();
  } while (!(await tab.game()).hasStepped);
  const to = head(await tab.game());
  return [to.x - from.x, to.y - from.y];
}

async function startSnake(tab) {
  await tab.choose("Nibbles", "Play");
  await tab.frames(COUNTDOWN);
  await nextMove(tab);
}

test("two people hold keys at once", { settings: TWO_PEOPLE }, async (tab) => {
  await tab.choose("Pong", "Play");
  const [left, right] = await paddles(tab);
  await tab.page.keyboard.down("w");
  await tab.page.keyboard.down("ArrowDown");
  await tab.frames(8);
  await tab.page.keyboard.up("w");
  await tab.page.keyboard.up("ArrowDown");
  const moved = await paddles(tab);
  assert.ok(moved[0] < left && moved[1] > right, `${moved}`);
  await tab.frames(8);
  assert.deepEqual(await paddles(tab), moved);
});

test("a key is in the very next picture", {}, async (tab) => {
  const picture = () => tab.page.evaluate(() => document.getElementById("canvas").toDataURL());
  await tab.choose("Pong", "Play");
  await tab.frames(2);
  const before = await picture();
  await tab.frames();
  assert.equal(await picture(), before);
  await tab.press("ArrowUp");
  assert.notEqual(await picture(), before);
});

test("two quick turns make two moves", { settings: SLOW_SNAKE }, async (tab) => {
  await startSnake(tab);
  await tab.page.keyboard.press("ArrowUp");
  await tab.page.keyboard.press("a");
  assert.deepEqual(await nextMove(tab), [0, -1]);
  assert.deepEqual(await nextMove(tab), [-1, 0]);
});

for (const [name, device] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
  test(`taps start Pong and a drag moves the paddle, in ${name}`, { device }, async (tab) => {
    await tab.tap("#lines :text('Pong')");
    await tab.tap("#start");
    const { x, y, height } = await tab.page.locator("#screen").boundingBox();
    const [middle] = await paddles(tab);
    await tab.touch("touchStart", [x + 30, y + height * 0.25]);
    await tab.frames(40);
    const [high] = await paddles(tab);
    await tab.touch("touchMove", [x + 30, y + height * 0.75]);
    await tab.frames(40);
    const [low] = await paddles(tab);
    assert.ok(Math.abs(middle - high - 36) <= 3 && Math.abs(low - middle - 36) <= 3, [high, low]);
    await tab.touch("touchEnd");
    await tab.tap("#start");
    assert.equal((await tab.lines())[0], "Paused");
  });

  test(`swipes turn the snake, in ${name}`, { device, settings: SLOW_SNAKE }, async (tab) => {
    await startSnake(tab);
    const { x, y } = await tab.page.locator("#screen").boundingBox();
    await tab.touch("touchStart", [x + 150, y + 100]);
    await tab.touch("touchMove", [x + 150, y + 150]);
    await tab.touch("touchMove", [x + 100, y + 150]);
    await tab.touch("touchEnd");
    assert.deepEqual(await nextMove(tab), [0, 1]);
    assert.deepEqual(await nextMove(tab), [-1, 0]);
    await tab.tap(".cross [data-pad=DOWN]");
    assert.deepEqual(await nextMove(tab), [0, 1]);
  });
}

test("two fingers have a paddle each", { device: LANDSCAPE, settings: TWO_PEOPLE }, async (tab) => {
  await tab.choose("Pong", "Play");
  const [left, right] = await paddles(tab);
  await tab.touch("touchStart", [100, 70], [740, 270]);
  await tab.frames(20);
  const moved = await paddles(tab);
  assert.ok(moved[0] < left && moved[1] > right, `${moved}`);
});

function plugInGamepads() {
  const gamepad = (index) => ({ index, axes: [0, 0], buttons: [] });
  window.gamepads = [gamepad(0), null, gamepad(2)];
  navigator.getGamepads = () => window.gamepads;
}

test("two gamepads", { settings: TWO_PEOPLE, prepare: plugInGamepads }, async (tab) => {
  const hold = async (button, pressed) => {
    await tab.page.evaluate(
      (given) => (window.gamepads[0].buttons[given.button] = given),
      { button, pressed },
    );
    await tab.frames();
  };
  for (const button of [0, 9]) {
    await hold(button, true);
    await hold(button, false);
  }
  const [left, right] = await paddles(tab);
  await tab.page.evaluate(() => (window.gamepads[2].axes = [0.1, -0.9]));
  await hold(13, true);
  await tab.frames(5);
  const moved = await paddles(tab);
  assert.ok(moved[0] > left && moved[1] < right, `${moved}`);
});

for (const hertz of [30, 60, 120, 144]) {
  test(`ten seconds at ${hertz} Hz are 597 steps`, {}, async (tab) => {
    await tab.choose("Pong", "Play");
    await tab.frames(10 * hertz, 1000 / hertz);
    await tab.press("Escape", "Escape");
    const steps = Number(/^end (\d+)/m.exec((await tab.download()).text)[1]);
    assert.equal(steps, 597);
  });
}

test("the browser's own clock runs the game", { hasRealClock: true }, async (tab) => {
  await tab.page.keyboard.press("Enter");
  await tab.page.keyboard.press("Enter");
  await tab.until(() => window.twobit.inspect()?.score.some((points) => points > 0));
});

test("a hidden tab pauses", {}, async (tab) => {
  await tab.choose("Pong", "Play");
  await tab.frames(COUNTDOWN);
  await tab.hide();
  const { checksum } = await tab.game();
  await tab.frames(100);
  assert.equal((await tab.lines())[0], "Paused");
  assert.equal((await tab.game()).checksum, checksum);
});

const catchPage = { file: join(BUILD, "catch-web/index.html"), seed: 3 };

test("the example game is played and scored", catchPage, async (tab) => {
  await tab.choose("Play");
  await tab.frames(COUNTDOWN + 80);
  assert.match(await tab.status(), /^Stars 2/);
  await tab.page.keyboard.down("w");
  await tab.framesUntil("initials");
  await tab.page.keyboard.up("w");
  await tab.press("c", "a", "t", "Enter");
  await tab.choose("Scores");
  assert.match((await tab.lines())[1], /^1\. CAT/);
});
