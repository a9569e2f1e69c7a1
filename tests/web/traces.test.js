// The originals' traces, through the page's wasm module. Chords such as Up with Down cannot be held
// on a keyboard frame by frame, so these go straight to the module.
import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { loadMachine, PAD } from "../../src/ports/web/machine.js";
import { Store } from "../../src/ports/web/store.js";
import { PAGE } from "./support.js";

globalThis.crypto ??= webcrypto;

const packed = /<script id="wasm"[^>]*>([^<]*)/.exec(readFileSync(PAGE, "utf8"))[1];
const BUTTONS = { U: PAD.UP, D: PAD.DOWN, L: PAD.LEFT, R: PAD.RIGHT, A: PAD.A, B: PAD.B, "-": 0 };
const input = (held, pressed) => ({ held: [held, 0], pressed: [pressed, 0], typed: 0 });

async function startClassic(name) {
  const [game] = name.split("-");
  const store = new Store(
    () => null,
    () => {},
  );
  const set = (key, value) => store.write(`setting.${key}`, `twobit setting 1\n${value}\n`, false);
  set(`${game}.mode`, "classic");
  for (const [, option, value] of name.matchAll(/(length|apples)(\d+)/g)) {
    set(`${game}.classic.${option}`, value);
  }
  const seed = () => Number(/seed(\d+)/.exec(name)?.[1] ?? 0);
  const machine = await loadMachine(packed, { store, seed, warn: assert.fail });
  for (const button of [game === "pong" ? 0 : PAD.DOWN, PAD.A, PAD.START]) {
    machine.frame(input(0, button));
  }
  return machine;
}

function step(machine, keys) {
  const pad = [...keys].reduce((sum, letter) => sum | BUTTONS[letter], 0);
  for (let pressed = pad; ; pressed = 0) {
    machine.frame(input(pad, pressed));
    const game = machine.inspect();
    if (game.hasStepped) {
      return game;
    }
  }
}

function describeNibbles({ result, score, field }) {
  if (result !== "unfinished") {
    return ["over", score[0]];
  }
  const letters = Buffer.from(field.join(""));
  const count = (letter) => letters.filter((byte) => byte === letter.charCodeAt(0)).length;
  const hash = letters.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0;
  return [count("@"), count("o"), hash.toString(16).padStart(8, "0")];
}

// The ball's direction is not shown, but the next line's position depends on it.
function describePong({ sprites: [left, right, ball], score }, direction) {
  return [left.y, right.y, ball.x, ball.y, direction, ...score];
}

for (const name of readdirSync("tests/traces")) {
  test(name, async () => {
    const machine = await startClassic(name);
    for (const line of readFileSync(`tests/traces/${name}`, "utf8").trimEnd().split("\n")) {
      const [number, keys, ...rest] = line.split(" ");
      const game = step(machine, keys);
      const words = game.game === "pong" ? describePong(game, rest[4]) : describeNibbles(game);
      assert.equal([number, keys, ...words].join(" "), line);
    }
  });
}
