// Up to four gamepads. The first to be plugged in is the first person's, and keeps that place
// whatever becomes of the others.
import { PAD, SEATS } from "../contracts.js";
import { openDialog } from "../ui/dom.js";
import { showNotice } from "../ui/notices.js";

// In the standard layout. Most others agree with it on all but the cross.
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

export class Gamepads {
  /** @type {(number | undefined)[]} The browser's index of the gamepad in each place. */
  #places = Array(SEATS).fill(undefined);
  /** @type {Map<string, number>} The button that each source held at the last look. */
  #before = new Map();
  #controls;
  #pause;

  /**
   * @param {import("./controls.js").Controls} controls
   * @param {() => void} pause
   */
  constructor(controls, pause) {
    this.#controls = controls;
    this.#pause = pause;
  }

  poll() {
    const gamepads = connectedGamepads();
    this.#assignPlaces(gamepads);
    /** @type {Map<string, number>} */
    const now = new Map();
    for (const { index, axes, buttons, mapping } of gamepads) {
      /** @type {(source: string, button: number) => void} */
      const note = (source, button) => {
        now.set(source, button);
        if (button === 0) {
          this.#controls.release(source);
        } else if (this.#before.get(source) !== button) {
          this.#press(source, this.#places.indexOf(index), button);
        }
      };
      // A gamepad of another layout often has its cross as its last two axes.
      const sticks = mapping === "standard" || axes.length < 6 ? [axes] : [axes, axes.slice(-2)];
      sticks.forEach((stick, i) => {
        const source = `gamepad ${index} stick ${i}`;
        const isInRange = stick.slice(0, 2).every((lean) => Math.abs(lean) <= 1);
        note(source, isInRange ? arrowOfStick(stick, this.#before.get(source)) : 0);
      });
      for (const [number, button] of GAMEPAD_BUTTONS) {
        note(`gamepad ${index} button ${number}`, buttons[number]?.pressed ? button : 0);
      }
    }
    for (const source of this.#before.keys()) {
      if (!now.has(source)) {
        this.#controls.release(source);
      }
    }
    this.#before = now;
  }

  /** @param {Gamepad[]} gamepads */
  #assignPlaces(gamepads) {
    this.#places.forEach((known, place) => {
      if (known !== undefined && !gamepads.some(({ index }) => index === known)) {
        this.#places[place] = undefined;
        this.#pause();
        showNotice(`Gamepad ${place + 1} has been unplugged.`);
      }
    });
    for (const { index, mapping } of gamepads) {
      const free = this.#places.indexOf(undefined);
      if (free >= 0 && !this.#places.includes(index)) {
        this.#places[free] = index;
        if (mapping !== "standard") {
          showNotice(
            `This browser does not know gamepad ${free + 1}'s layout. ` +
              "Use its left stick and its first two buttons; the others may not work.",
          );
        }
      }
    }
  }

  /** @type {(source: string, place: number, button: number) => void} */
  #press(source, place, button) {
    const dialog = openDialog();
    document.body.dataset.input = "keys";
    if (dialog === undefined && place >= 0) {
      this.#controls.hold(source, this.#controls.scene.people[place] ?? place, button);
    } else if (button >= PAD.A) {
      dialog?.close();
    }
  }
}
