// The games, with keys, fingers and gamepads.
import assert from "node:assert/strict";
import { join } from "node:path";

import { KIND } from "../../src/ports/web/contracts.js";
import { BUILD, LANDSCAPE, PORTRAIT, checkReplay, humans, pageTests, plugInGamepads } from "./support.js";

const test = pageTests();
const TWO_PEOPLE = humans("pong.modern", 2);
const FOUR_PEOPLE = humans("pong.doubles", 4);
const SLOW_SNAKE = { "nibbles.endless.speed": 1 };

/** Which way each paddle goes while something is done: -1 for up. */
async function motion(tab, act) {
  const before = await tab.paddles();
  await act();
  await tab.frames(8);
  return (await tab.paddles()).map((y, seat) => Math.sign(y - before[seat]));
}

test("four people hold keys at once", { settings: FOUR_PEOPLE }, async (tab) => {
  await tab.choose("Pong", "Doubles", "Play");
  const each = (act) => async () => {
    for (const key of ["w", "ArrowDown", "i", "Numpad2"]) {
      await tab.page.keyboard[act](key);
    }
  };
  assert.deepEqual(await motion(tab, each("down")), [-1, 1, -1, 1]);
  assert.deepEqual(await motion(tab, each("up")), [0, 0, 0, 0]);
});

test(
  "four snakes, each marked with its keys",
  { settings: { ...humans("nibbles.duel", 4), "nibbles.duel.speed": 1 } },
  async (tab) => {
    await tab.choose("Nibbles", "Duel", "Play");
    assert.deepEqual(await tab.page.locator("#marks p").allTextContents(), [
      "P1 WASD",
      "P2 ↑←↓→",
      "P3 IJKL",
      "P4 8456",
    ]);
    const ways = (await tab.nextMove()).split(" ");
    const turns = ways.map((way) => (/left|right/.test(way) ? 0 : 1));
    await tab.press(
      ...[
        ["w", "a"],
        ["ArrowUp", "ArrowLeft"],
        ["i", "j"],
        ["8", "4"],
      ].map((keys, seat) => keys[turns[seat]]),
    );
    assert.equal(await tab.nextMove(), turns.map((turn) => ["up", "left"][turn]).join(" "));
  },
);

test(
  "a key is in the very next picture",
  { settings: SLOW_SNAKE, device: { reducedMotion: "reduce" } },
  async (tab) => {
    for (const game of ["Pong", "Nibbles"]) {
      await tab.choose(game, "Play");
      await tab.settle();
      const before = await tab.canvas();
      await tab.frames();
      assert.equal(await tab.canvas(), before);
      await tab.press("ArrowUp");
      assert.notEqual(await tab.canvas(), before);
      await tab.press("Escape", "Escape", "Escape");
    }
  },
);

test(
  "a snake glides between steps, and two quick turns make two moves",
  { settings: SLOW_SNAKE, device: { reducedMotion: "reduce" } },
  async (tab) => {
    await tab.choose("Nibbles", "Play");
    await tab.settle();
    await tab.nextMove();
    const pictures = new Set();
    for (let i = 0; i < 4; i++) {
      await tab.page.evaluate(() => window.showPictures(1, 1000 / 144));
      pictures.add(await tab.canvas());
    }
    assert.equal(pictures.size, 4);
    await tab.page.keyboard.press("ArrowUp");
    await tab.page.keyboard.press("a");
    assert.equal(await tab.nextMove(), "up");
    assert.equal(await tab.nextMove(), "left");
  },
);

for (const [name, device] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
  test(`taps start Pong and a drag moves the paddle, in ${name}`, { device }, async (tab) => {
    await tab.tap("#lines :text('Pong')");
    await tab.tap("#lines :text-is('Play')");
    await tab.settle();
    const { x, y, height } = await tab.page.locator("#canvas").boundingBox();
    const [middle] = await tab.paddles();
    await tab.touch("touchStart", [x + 30, y + height * 0.25]);
    await tab.frames(30);
    const [high] = await tab.paddles();
    await tab.touch("touchMove", [x + 30, y + height * 0.75]);
    await tab.frames(40);
    const [low] = await tab.paddles();
    assert.ok(
      Math.abs(middle - high - 36) <= 3 && Math.abs(low - middle - 36) <= 3,
      `${[high, low]}`,
    );
    await tab.touch("touchEnd");
    await tab.tap("#pause");
    assert.equal((await tab.lines())[0], "Paused");
  });
}

test(
  "swipes turn the snake, and a held button hurries it",
  { device: LANDSCAPE, settings: SLOW_SNAKE },
  async (tab) => {
    await tab.choose("Nibbles", "Play");
    await tab.nextMove();
    await tab.touch("touchStart", [300, 100]);
    await tab.touch("touchMove", [300, 150]);
    await tab.touch("touchMove", [250, 150]);
    await tab.touch("touchEnd");
    assert.equal(await tab.nextMove(), "down");
    assert.equal(await tab.nextMove(), "left");
    const { stepFrames } = await tab.picture();
    await tab.touch("touchStart", await tab.middleOf("#button-a"));
    await tab.nextMove();
    assert.ok((await tab.picture()).stepFrames < stepFrames);
  },
);

test("two fingers have a paddle each", { device: LANDSCAPE, settings: TWO_PEOPLE }, async (tab) => {
  await tab.choose("Pong", "Play");
  await tab.settle();
  assert.deepEqual(
    await motion(tab, () => tab.touch("touchStart", [100, 70], [740, 320])),
    [-1, 1],
  );
});

test("four gamepads", { settings: FOUR_PEOPLE, prepare: plugInGamepads }, async (tab) => {
  const [A, START, DOWN, RIGHT] = [0, 9, 13, 15];
  await tab.page.evaluate(
    (buttons) => buttons.forEach((button) => window.tapButton(2, button)),
    [A, DOWN, RIGHT, RIGHT, START],
  );
  assert.equal((await tab.game()).mode, "doubles");
  const lean = () =>
    tab.page.evaluate((down) => {
      window.gamepads[2].axes = window.gamepads[3].axes = [0.1, -0.9];
      window.gamepads[0].buttons[down] = window.gamepads[4].buttons[down] = { pressed: true };
    }, DOWN);
  assert.deepEqual(await motion(tab, lean), [1, -1, -1, 1]);
});

test("ten seconds are 597 steps on any display", {}, async (tab) => {
  await tab.choose("Pong");
  for (const hertz of [30, 60, 144]) {
    await tab.choose("Play");
    await tab.page.evaluate((rate) => window.showPictures(10 * rate, 1000 / rate), hertz);
    const steps = Number(/^end (\d+)/m.exec((await tab.download()).text)[1]);
    assert.ok(Math.abs(steps - 597) <= 2, `${steps} at ${hertz} Hz`);
    await tab.press("Escape", "Escape");
  }
});

test("the browser's own clock runs the game", { hasRealClock: true }, async (tab) => {
  await tab.page.click("#lines :text('Pong')");
  await tab.page.locator("#lines :text-is('Play')").dispatchEvent("click");
  await tab.until(() => window.twobit.picture()?.count === 2);
});

test("a hidden tab pauses", {}, async (tab) => {
  await tab.choose("Pong", "Play");
  await tab.frames(200);
  await tab.hide();
  const { checksum } = await tab.game();
  await tab.frames(100);
  assert.equal((await tab.lines())[0], "Paused");
  assert.equal((await tab.game()).checksum, checksum);
});

const bricks = { file: join(BUILD, "bricks-web/index.html"), device: PORTRAIT };

test("the example has a field, sprites, a sideways drag and both buttons", bricks, async (tab) => {
  const count = async () => (await tab.picture()).cells.filter((kind) => kind >= KIND.BRICK).length;
  const sprite = async (index) => (await tab.picture()).sprites[index];
  await tab.choose("Play");
  await tab.frames(100);
  await tab.settle();
  const [whole, start] = [await count(), await sprite(0)];
  const [x, y] = await tab.middleOf("#canvas");
  await tab.touch("touchStart", [x - 60, y]);
  await tab.frames(20);
  await tab.touch("touchEnd");
  assert.ok((await sprite(0)).x < start.x - 10);
  assert.ok(await tab.page.isVisible("#button-b"));
  const served = await sprite(1);
  await tab.touch("touchStart", await tab.middleOf("#button-a"));
  await tab.touch("touchEnd");
  await tab.frames(10);
  assert.ok((await sprite(1)).y < served.y);
  await tab.frames(150);
  assert.ok((await count()) < whole);
  assert.match(await tab.text("#spoken-score"), /^Score [1-9]\d*, Lives \d/);
});

test("the master is in the menus, and its game goes on after a reload", { device: PORTRAIT }, async (tab) => {
  await tab.choose("Nibbles", "Duel", "Master", "Play");
  await tab.press("ArrowDown");
  await tab.frames(600);
  await tab.load();
  await tab.choose("Continue", "Resume");
  await tab.framesUntil("menu", 40000);
  assert.match(checkReplay((await tab.download()).path), /^nibbles p2 /);
});
