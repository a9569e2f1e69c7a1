// The originals' traces, through the page's wasm module. Chords such as Up with Down cannot be held
// on a keyboard frame by frame, so these go straight to the module.
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { KIND, PAD, SCREEN } from "../../src/ports/web/contracts.js";
import { loadMachine } from "../../src/ports/web/machine.js";
import { Store } from "../../src/ports/web/store.js";
import { MODULE } from "./support.js";

globalThis.crypto ??= webcrypto;

const code = readFileSync(MODULE);
const BUTTONS = { U: PAD.UP, D: PAD.DOWN, L: PAD.LEFT, R: PAD.RIGHT, A: PAD.A, B: PAD.B, "-": 0 };
const input = (held, pressed) => ({ held: [held, 0], pressed: [pressed, 0] });

async function startClassic(name) {
  const [game] = name.split("-");
  const store = new Store(
    () => null,
    () => {},
  );
  const set = (key, value) => store.write(`setting.${key}`, `twobit setting 1\n${value}\n`);
  set(`${game}.mode`, "classic");
  for (const [, option, value] of name.matchAll(/(length|apples)(\d+)/g)) {
    set(`${game}.classic.${option}`, value);
  }
  const seed = () => Number(/seed(\d+)/.exec(name)?.[1] ?? 0);
  const machine = await loadMachine(code, { store, seed, warn: assert.fail });
  machine.open();
  for (const button of [game === "pong" ? 0 : PAD.DOWN, PAD.A, PAD.START]) {
    machine.frame(input(0, button));
  }
  return machine;
}

function step(machine, keys) {
  const pad = [...keys].reduce((sum, letter) => sum | BUTTONS[letter], 0);
  for (let frame = 0; frame < 1000; frame++) {
    machine.frame(input(pad, frame === 0 ? pad : 0));
    const game = machine.inspect();
    if (game.hasStepped) {
      return { ...game, ...machine.picture() };
    }
  }
  assert.fail("the game has stopped stepping");
}

function fnv(bytes) {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0;
  return hash.toString(16).padStart(8, "0");
}

function describeNibbles({ result, score, cells }) {
  if (result !== "unfinished") {
    return ["over", score[0]];
  }
  const [space, apple, snake] = Buffer.from(" o@");
  const letters = cells.map((kind) =>
    kind === KIND.EMPTY ? space : kind === KIND.FRUIT ? apple : snake,
  );
  const count = (wanted) => letters.filter((letter) => letter === wanted).length;
  return [count(snake), count(apple), fnv(letters)];
}

// The ball's direction is not shown. It is the one that, with all that is shown and either value of
// the computer's wait, gives the game's checksum.
function describePong({ sprites: [left, right, ball], score, checksum }) {
  const [leftY, rightY, ballY] = [left, right, ball].map((sprite) => sprite.y + SCREEN.SPRITE_TOP);
  const shown = [leftY, rightY, ball.x + SCREEN.SPRITE_LEFT, ballY];
  const fits = (direction, wait) =>
    fnv([score[0], 0, score[1], 0, ...shown, direction, wait]) === checksum;
  const direction = [0, 1, 2, 3, 4, 5, 6, 7].find((bits) => fits(bits, 0) || fits(bits, 1));
  return [...shown, direction, ...score];
}

for (const name of readdirSync("tests/traces")) {
  test(name, async () => {
    const machine = await startClassic(name);
    for (const line of readFileSync(`tests/traces/${name}`, "utf8").trimEnd().split("\n")) {
      const [number, keys] = line.split(" ");
      const game = step(machine, keys);
      const words = game.game === "pong" ? describePong(game) : describeNibbles(game);
      assert.equal([number, keys, ...words].join(" "), line);
    }
  });
}
