// Gathers what keys, fingers and gamepads do into one `Input` a frame.

/**
 * @typedef {object} Press Something that needs a frame to itself.
 * @property {number} [side]
 * @property {number} [button]
 * @property {string} [typed]
 * @property {() => void} [before] Runs just before that frame.
 */

const LONGEST_QUEUE = 64;

export class Controls {
  /** @type {Press[]} */
  #queue = [];
  /** @type {Map<string, {side: number, button: number}>} */
  #held = new Map();
  /** @type {(number | null)[]} The screen row that each half's pointer asks for. */
  #aims = [null, null];
  #machine;
  #poll;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {(controls: Controls) => void} poll Reads the devices that send no events.
   */
  constructor(machine, poll) {
    this.#machine = machine;
    this.#poll = poll;
    this.scene = machine.describe();
  }

  /** @param {import("./machine.js").Scene} scene */
  follow(scene) {
    this.scene = scene;
    if (scene.activity !== "play") {
      this.#aims.fill(null);
    }
  }

  /** @param {Press} press */
  press(press) {
    if (this.#queue.length < LONGEST_QUEUE) {
      this.#queue.push(press);
    }
  }

  /**
   * A source, such as one key or one finger, holds one button at a time.
   * @param {string} source
   * @param {number} side
   * @param {number} button
   */
  hold(source, side, button) {
    if (this.#held.get(source)?.button !== button) {
      this.#held.set(source, { side, button });
      this.press({ side, button });
      this.aim(side, null);
    }
  }

  /** @param {string} source */
  release(source) {
    this.#held.delete(source);
  }

  releaseAll() {
    this.#queue = [];
    this.#held.clear();
    this.#aims.fill(null);
  }

  /**
   * @param {number} half
   * @param {number | null} y
   */
  aim(half, y) {
    this.#aims[this.scene.isShared ? half : 0] = y;
  }

  /** @returns {import("./machine.js").Input} */
  nextFrame() {
    this.#poll(this);
    const input = { held: [0, 0], pressed: [0, 0], typed: 0 };
    for (const { side = 0, button = 0, typed, before } of this.#takePresses()) {
      before?.();
      input.pressed[side] = button;
      input.held[side] = button; // even the shortest tap lasts a frame
      input.typed = typed?.charCodeAt(0) ?? 0;
    }
    for (const { side, button } of this.#held.values()) {
      input.held[side] |= button;
    }
    this.#aims.forEach((y, half) => {
      input.held[half] |= y === null ? 0 : this.#machine.padTowards(half, y);
    });
    return input;
  }

  // One press a frame keeps their order. Two people need not wait for each other.
  #takePresses() {
    const first = this.#queue.shift();
    if (first?.side === undefined || !this.scene.isShared) {
      return first === undefined ? [] : [first];
    }
    const rival = this.#queue.findIndex((press) => press.side !== first.side);
    return this.#queue[rival]?.side === undefined
      ? [first]
      : [first, ...this.#queue.splice(rival, 1)];
  }
}
