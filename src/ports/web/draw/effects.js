// Brief bursts where something has happened. Each is worked out from its age, and keeps no state.
import { EFFECT, SCREEN } from "../contracts.js";
import { CORAL, RED, TURN, VIOLET, WHITE, YELLOW, disc, seatHue, stroke } from "./pen.js";

/** @import { Picture } from "../contracts.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Hue } from "./pen.js" */

/**
 * @typedef {object} Style
 * @property {number} sparks
 * @property {number} reach In cells.
 * @property {number} frames
 * @property {number} [shake] In cells.
 * @property {Hue} [hue] Or else the seat's.
 *
 * @typedef {Style & {x: number, y: number, start: number, hue: Hue}} Burst
 */

/** @type {Record<number, Style>} */
const STYLES = {
  [EFFECT.BOUNCE]: { sparks: 5, reach: 0.7, frames: 12, hue: WHITE },
  [EFFECT.HIT]: { sparks: 8, reach: 1.3, frames: 16 },
  [EFFECT.EAT]: { sparks: 8, reach: 1.3, frames: 20, hue: RED },
  [EFFECT.BONUS]: { sparks: 14, reach: 2.2, frames: 28, hue: YELLOW },
  [EFFECT.POINT]: { sparks: 30, reach: 6, frames: 40, shake: 0.1 },
  [EFFECT.CRASH]: { sparks: 16, reach: 2.4, frames: 32, shake: 0.14, hue: CORAL },
  [EFFECT.WARP]: { sparks: 8, reach: 1.5, frames: 20, hue: VIOLET },
};

const SHAKE_FRAMES = 14;
const GOLDEN_RATIO = 0.618034;

/** @type {(pen: Pen, burst: Burst, age: number) => void} `age` is from 0 to 1. */
function drawBurst(pen, { x, y, sparks, reach, hue, start }, age) {
  const spread = reach * (1 - (1 - age) ** 3);
  const ring = new Path2D();
  ring.arc(x, y, spread * 0.7, 0, TURN);
  pen.globalAlpha = (1 - age) ** 2;
  stroke(pen, hue.light, ring, 0.1);
  pen.globalAlpha = 1;
  for (let i = 0; i < sparks; i++) {
    const angle = start + (TURN * i) / sparks;
    const distance = spread * (0.5 + ((i * GOLDEN_RATIO) % 1) / 2);
    const [across, down] = [Math.cos(angle) * distance, Math.sin(angle) * distance];
    const radius = (0.1 + reach / 40) * (1 - age);
    disc(pen, i % 3 === 0 ? hue.light : hue.main, x + across, y + down, radius);
  }
}

export class Effects {
  /** @type {Burst[]} */
  #bursts = [];
  /** @type {Path2D | null} Marks what was run into, until play goes on. */
  #crashes = null;

  /** @type {(picture: Picture, time: number) => void} */
  follow(picture, time) {
    this.#bursts = this.#bursts.filter(({ start, frames }) => time < start + frames);
    for (const { kind, seat, ...place } of picture.isPlain ? [] : picture.effects) {
      const [x, y] = [place.x, place.y].map((at) =>
        picture.hasSprites ? at / SCREEN.CELL : at + 0.5,
      );
      const isMeal = !picture.hasSprites && (kind === EFFECT.EAT || kind === EFFECT.BONUS);
      const start = time + (isMeal ? picture.stepFrames / 2 : 0); // when the head gets there
      this.#bursts.push({ hue: seatHue(picture, seat), ...STYLES[kind], x, y, start });
      if (kind === EFFECT.CRASH) {
        this.#crashes ??= new Path2D();
        this.#crashes.roundRect(x - 0.55, y - 0.55, 1.1, 1.1, 0.3);
      }
    }
  }

  forgetCrashes() {
    this.#crashes = null;
  }

  /** @param {number} time */
  shakeAt(time) {
    const sizes = this.#bursts.map(
      ({ shake = 0, start }) => shake * (1 - (time - start) / SHAKE_FRAMES),
    );
    return Math.max(0, ...sizes) * Math.sin(time * 1.9);
  }

  /** @type {(pen: Pen, time: number, isStill: boolean) => void} */
  draw(pen, time, isStill) {
    if (this.#crashes !== null) {
      stroke(pen, WHITE.light, this.#crashes, 0.1);
    }
    for (const burst of isStill ? [] : this.#bursts) {
      const age = (time - burst.start) / burst.frames;
      if (age >= 0 && age < 1) {
        drawBurst(pen, burst, age);
      }
    }
  }
}
