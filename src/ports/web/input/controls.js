// Gathers what keys, fingers and gamepads do into one `Input` a frame.
import { PAD, SEATS } from "../contracts.js";

/** @import { Input, Point, Scene } from "../contracts.js" */

/** @typedef {{seat: number, button: number}} Press */

const LONGEST_QUEUE = 64;

export class Controls {
  /** @type {Press[]} */
  #queue = [];
  /** @type {Map<string, Press>} */
  #held = new Map();
  /** @type {Map<number, Point>} The pixel that each seat's pointer asks for. */
  #aims = new Map();
  #machine;
  #steerMenu;
  /** How many have run. It is the page's only clock. */
  frames = 0;
  /** @type {Scene} */
  scene;

  /**
   * @param {import("../machine.js").Machine} machine
   * @param {(button: number) => boolean} steerMenu Sees a menu's presses first, and may take them.
   */
  constructor(machine, steerMenu) {
    this.#machine = machine;
    this.#steerMenu = steerMenu;
    this.scene = machine.describe();
  }

  /** @type {(seat: number, button: number) => void} */
  press(seat, button) {
    if (this.#queue.length < LONGEST_QUEUE) {
      this.#queue.push({ seat, button });
    }
  }

  /**
   * A source, such as one key or one finger, holds one button at a time.
   * @type {(source: string, seat: number, button: number) => void}
   */
  hold(source, seat, button) {
    if (this.#held.get(source)?.button !== button) {
      this.#held.set(source, { seat, button });
      this.press(seat, button);
      if (button < PAD.A) {
        this.#aims.delete(this.scene.people.length > 1 ? seat : this.scene.people[0]);
      }
    }
  }

  /** @param {string} source */
  release(source) {
    this.#held.delete(source);
  }

  releaseAll() {
    this.#queue = [];
    this.#held.clear();
    this.#aims.clear();
  }

  /** @param {number} seat Someone who is alone has every pad. */
  holdsArrow(seat) {
    const isAlone = this.scene.people.length === 1;
    return [...this.#held.values()].some(
      (held) => held.button < PAD.A && (isAlone || held.seat === seat),
    );
  }

  /** @type {(seat: number, pixel: Point) => void} */
  aim(seat, pixel) {
    this.#aims.set(seat, pixel);
  }

  /** @returns {Input} */
  nextFrame() {
    const { activity } = this.scene;
    const input = { held: Array(SEATS).fill(0), pressed: Array(SEATS).fill(0) };
    this.frames++;
    for (const { seat, button } of this.#takePresses()) {
      if (activity === "replaying" && button === PAD.B) {
        this.#machine.back();
      } else if (activity !== "menu" || !this.#steerMenu(button)) {
        input.pressed[seat] = button;
        input.held[seat] = button; // even the shortest tap lasts a frame
      }
    }
    for (const { seat, button } of this.#held.values()) {
      input.held[seat] |= button;
    }
    if (activity !== "playing") {
      this.#aims.clear();
    }
    this.#aims.forEach(({ x, y }, seat) => {
      input.held[seat] |= this.#machine.padTowards(seat, Math.round(x), Math.round(y));
    });
    return input;
  }

  // One press a frame keeps their order. Several people need not wait for each other.
  #takePresses() {
    const isShared = this.scene.activity === "playing" && this.scene.people.length > 1;
    const taken = this.#queue.filter(
      (press, i, all) => i === (isShared ? all.findIndex(({ seat }) => seat === press.seat) : 0),
    );
    this.#queue = this.#queue.filter((press) => !taken.includes(press));
    return taken;
  }
}
