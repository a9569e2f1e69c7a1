// Gamepads in the standard layout. The first is player 1's and the second player 2's.
import { PAD } from "./machine.js";

const GAMEPAD_BUTTONS = new Map([
  [0, PAD.A],
  [1, PAD.B],
  [8, PAD.SELECT],
  [9, PAD.START],
  [12, PAD.UP],
  [13, PAD.DOWN],
  [14, PAD.LEFT],
  [15, PAD.RIGHT],
]);

// A stick lets go nearer the middle than it engages, or it would flutter at the border.
const STICK_ENGAGES = 0.6;
const STICK_LETS_GO = 0.4;

/** @type {Map<string, number>} The button that each source held at the last look. */
let gamepadsBefore = new Map();

/**
 * @param {readonly number[]} axes
 * @param {number | undefined} before
 */
function arrowOfStick([x = 0, y = 0], before) {
  const leanings = [
    [PAD.RIGHT, x],
    [PAD.LEFT, -x],
    [PAD.DOWN, y],
    [PAD.UP, -y],
  ].map(([arrow, lean]) => [arrow, lean - (arrow === before ? STICK_LETS_GO : STICK_ENGAGES)]);
  const [arrow, excess] = leanings.reduce((best, next) => (next[1] > best[1] ? next : best));
  return excess > 0 ? arrow : 0;
}

// A browser may withhold gamepads from an embedded page, or from one served without HTTPS.
function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    return [];
  }
}

/** @param {import("./controls.js").Controls} controls */
export function pollGamepads(controls) {
  /** @type {Map<string, number>} */
  const now = new Map();
  connectedGamepads().forEach(({ index, axes, buttons }, order) => {
    /** @type {(source: string, button: number) => void} */
    const note = (source, button) => {
      if (button !== 0) {
        now.set(source, button);
        if (gamepadsBefore.get(source) !== button) {
          controls.hold(source, order % 2, button);
        }
      }
    };
    const stick = `gamepad ${index} stick`;
    note(stick, arrowOfStick(axes, gamepadsBefore.get(stick)));
    for (const [number, button] of GAMEPAD_BUTTONS) {
      note(`gamepad ${index} button ${number}`, buttons[number]?.pressed ? button : 0);
    }
  });
  for (const source of gamepadsBefore.keys()) {
    if (!now.has(source)) {
      controls.release(source);
    }
  }
  gamepadsBefore = now;
}
