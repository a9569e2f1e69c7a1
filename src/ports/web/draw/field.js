// The cells of a field, and how they move. The view gives whole steps, so this file compares each
// step with the one before, and spreads the difference over the time until the next.
import { EFFECT, KIND } from "../contracts.js";
import { drawItem, drawPlainItem, isCollected } from "./items.js";
import { TURN, clamp } from "./pen.js";
import { angleOf, drawSnake, survey } from "./snakes.js";

/** @import { Picture, Point } from "../contracts.js" */
/** @import { Body } from "./snakes.js" */
/** @import { Pen } from "./pen.js" */

/**
 * @typedef {object} Glide A seat's last move.
 * @property {number} start
 * @property {number} frames
 * @property {boolean} hasHeadMoved By one cell, and not through a warp.
 * @property {number} oldAngle
 * @property {Point} [oldTail]
 * @property {Point & {kind: number}} [bite] What the head is about to swallow.
 */

const POP_FRAMES = 14;
const MEAL_CELLS_A_FRAME = 0.3;
const MAX_MEALS = 6;
const MAX_GLIDE_FRAMES = 30;

/** @type {(a?: Point, b?: Point) => boolean} */
const isSame = (a, b) => a !== undefined && a.x === b?.x && a.y === b.y;

/** @type {(bodies: Body[], seat: number) => Body | undefined} */
const headOf = (bodies, seat) => bodies.find((body) => body.seat === seat && body.heading >= 0);

/** @type {(bodies: Body[], seat: number) => Point[]} */
const tailOf = (bodies, seat) =>
  bodies.find((body) => body.seat === seat && body.hasTail)?.cells.slice(-2) ?? [];

export class Field {
  /** @type {Glide[]} By seat. */
  #glides = [];
  /** @type {number[][]} When each seat ate its last meals. */
  #meals = [[], [], [], []];
  /** @type {Map<number, number>} When each item turned up. */
  #births = new Map();
  #picture;

  #isGhost;

  /** @param {Picture} picture */
  constructor(picture, isGhost = false) {
    this.#isGhost = isGhost;
    this.#picture = picture;
    this.found = survey(picture);
  }

  /** @type {(picture: Picture, time: number) => void} */
  follow(picture, time) {
    const [before, old] = [this.#picture, this.found.bodies];
    this.#picture = picture;
    this.found = survey(picture);
    /** @param {number} at */
    const birthOf = (at) => (before.cells[at] === picture.cells[at] ? this.#births.get(at) : time);
    this.#births = new Map(this.found.items.map((at) => [at, birthOf(at) ?? -Infinity]));

    for (const { seat, cells, heading } of this.found.bodies) {
      const was = headOf(old, seat);
      if (heading < 0 || was === undefined || isSame(was.cells[0], cells[0])) {
        continue;
      }
      const [nextToOldTail, oldTail] = tailOf(old, seat);
      const kind = before.cells[cells[0].y * picture.columns + cells[0].x];
      const sinceLast = time - (this.#glides[seat]?.start ?? time - 1);
      this.#glides[seat] = {
        start: time,
        frames: picture.stepFrames || clamp(sinceLast, 1, MAX_GLIDE_FRAMES),
        hasHeadMoved: isSame(was.cells[0], cells[1]),
        oldAngle: angleOf(before.turns[seat] ? Math.log2(before.turns[seat]) : was.heading),
        oldTail: isSame(nextToOldTail, tailOf(this.found.bodies, seat).at(-1))
          ? oldTail
          : undefined,
        bite: isCollected(kind) ? { ...cells[0], kind } : undefined,
      };
    }
    for (const { kind, seat } of picture.effects) {
      if ((kind === EFFECT.EAT || kind === EFFECT.BONUS) && seat in this.#meals) {
        this.#meals[seat] = [time + picture.stepFrames, ...this.#meals[seat].slice(0, MAX_MEALS)];
      }
    }
  }

  /** @type {(pen: Pen, time: number, isStill: boolean) => void} */
  draw(pen, time, isStill) {
    const { cells, columns, isPlain } = this.#picture;
    const clock = isStill ? 0 : time;
    /** @type {Point[]} */
    const foods = [];
    for (const at of this.found.items) {
      const [kind, x, y] = [cells[at], at % columns, Math.floor(at / columns)];
      if (isPlain) {
        drawPlainItem(pen, kind, x, y);
      } else if (isCollected(kind)) {
        const age = isStill
          ? 1
          : clamp((time - (this.#births.get(at) ?? -Infinity)) / POP_FRAMES, 0, 1);
        const pop = 1 + (age - 1) ** 2 * (2.7 * age - 1); // overshoots, and settles
        drawItem(pen, kind, x, y, pop * (1.05 + Math.sin(clock / 10) / 16), clock);
      } else {
        drawItem(pen, kind, x, y, 1, clock);
      }
      if (kind === KIND.FRUIT || kind === KIND.BONUS) {
        foods.push({ x, y });
      }
    }
    for (const body of this.found.bodies) {
      this.#drawBody(pen, body, foods, time, isStill);
    }
  }

  /** @type {(pen: Pen, body: Body, foods: Point[], time: number, isStill: boolean) => void} */
  #drawBody(pen, body, foods, time, isStill) {
    const glide = this.#glides[body.seat];
    const lag = glide ? 1 - clamp((time - glide.start) / glide.frames, 0, 1) : 0;
    const hasHead = body.heading >= 0;
    const [head] = body.cells;
    if (hasHead && glide?.bite && lag > 0) {
      drawItem(pen, glide.bite.kind, head.x, head.y, Math.sqrt(lag));
    }
    /** @param {Point} food */
    const distance = (food) => Math.abs(food.x - head.x) + Math.abs(food.y - head.y);
    const meals = this.#meals[body.seat].map((eaten) => (time - eaten) * MEAL_CELLS_A_FRAME);
    drawSnake(pen, this.#picture, body, {
      isGhost: this.#isGhost,
      headLag: hasHead && glide?.hasHeadMoved ? lag : 0,
      tailLag: lag,
      oldTail: body.hasTail ? glide?.oldTail : undefined,
      angle: hasHead ? this.#angleOf(body, lag) : 0,
      food: foods.reduce((best, next) => (distance(next) < distance(best) ? next : best), foods[0]),
      meals: hasHead && !isStill ? meals.filter((along) => along > 0) : [],
      time: isStill ? 0 : time,
    });
  }

  /**
   * A head looks at once the way that its player has asked for, before the step that takes it there.
   * @type {(body: Body, lag: number) => number}
   */
  #angleOf({ seat, heading, hasCrashed }, lag) {
    const asked = hasCrashed ? 0 : this.#picture.turns[seat];
    const angle = angleOf(heading);
    const other = asked ? angleOf(Math.log2(asked)) : (this.#glides[seat]?.oldAngle ?? angle);
    const gap = other - angle - TURN * Math.round((other - angle) / TURN);
    return angle + gap * (asked ? 1 - lag / 2 : lag ** 3);
  }
}
