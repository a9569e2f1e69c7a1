// Draws a game on a canvas, at the display's own resolution and rate. It knows the kinds of thing
// that a view can hold, and no game.
import { CHANGED, SCREEN } from "../contracts.js";
import { Effects } from "./effects.js";
import { Field } from "./field.js";
import { drawGround, extentOf } from "./ground.js";
import { clamp } from "./pen.js";
import { Sprites } from "./sprites.js";

/** @import { Picture, Point } from "../contracts.js" */

// Every animation is over this long after the last change, and then nothing need be drawn.
const SETTLE_FRAMES = 60;

// From this size in dots, a cell is a whole number of them, which keeps its edges sharp.
const SHARP_CELL = 12;

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(picture: Picture) => Picture} A field with only the ghost on it, at a pace of its own. */
function ghostOf(picture) {
  const cells = new Uint8Array(picture.cells.length);
  picture.ghost?.cells.forEach(([at, kind]) => (cells[at] = kind));
  return { ...picture, cells, effects: [], turns: [], stepFrames: 0 };
}

export class Painter {
  #canvas;
  #ground = document.createElement("canvas");
  /** What the ground was drawn for. */
  #groundKey = "";
  #walls = "";
  #field;
  #ghost;
  #sprites = new Sprites();
  #effects = new Effects();
  #frame = 0;
  #lastChange = 0;
  #cellDots = 1;
  #marginDots = 0;
  /** @type {number[]} */
  people = [];
  /** Whether to leave out all motion that the game does not need. */
  isStill = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Picture} picture
   */
  constructor(canvas, picture) {
    this.#canvas = canvas;
    this.picture = picture;
    this.#field = new Field(picture);
    this.#ghost = new Field(ghostOf(picture), true);
    this.#walls = this.#field.found.walls.join();
  }

  /**
   * Takes one frame of the game, with a picture if anything changed.
   * @param {number} changed
   * @param {Picture} [picture]
   */
  advance(changed, picture) {
    this.#frame++;
    if (picture !== undefined) {
      const old = this.picture;
      this.picture = picture;
      this.#lastChange = this.#frame;
      if (
        picture.columns !== old.columns ||
        picture.rows !== old.rows ||
        (picture.count > old.count && changed & CHANGED.FIELD)
      ) {
        this.#field = new Field(picture);
      } else {
        this.#field.follow(picture, this.#frame);
      }
      if (picture.ghost !== undefined || old.ghost !== undefined) {
        this.#ghost.follow(ghostOf(picture), this.#frame);
      }
      if (changed & (CHANGED.CELLS | CHANGED.FIELD)) {
        this.#walls = this.#field.found.walls.join();
        this.#effects.forgetCrashes();
      }
      this.#sprites.follow(picture, this.#frame);
      this.#effects.follow(picture, this.#frame);
    }
    this.#sprites.advance(this.picture);
  }

  get isSettled() {
    return this.#frame - this.#lastChange > SETTLE_FRAMES;
  }

  get ratio() {
    const { width, height, margin } = extentOf(this.picture);
    return (width + 2 * margin) / (height + 2 * margin);
  }

  /**
   * Makes the canvas as large as fits a box, which is measured in the display's dots.
   * @type {(width: number, height: number) => void}
   */
  fit(width, height) {
    const extent = extentOf(this.picture);
    const rim = 2 * extent.margin;
    const largest = Math.min(width / (extent.width + rim), height / (extent.height + rim));
    this.#cellDots = largest >= SHARP_CELL ? Math.floor(largest) : Math.max(largest, 0.5);
    this.#marginDots = Math.round(extent.margin * this.#cellDots);
    /** @param {number} cells */
    const dots = (cells) => Math.round(cells * this.#cellDots) + 2 * this.#marginDots;
    if (this.#canvas.width !== dots(extent.width) || this.#canvas.height !== dots(extent.height)) {
      this.#canvas.width = dots(extent.width);
      this.#canvas.height = dots(extent.height);
      this.#lastChange = this.#frame;
    }
  }

  /**
   * Where each seat's piece is, and then every other sprite, as shares of the canvas.
   * @returns {(Point & {height: number} | undefined)[]}
   */
  pieces() {
    const { width, height } = extentOf(this.picture);
    const { WIDTH, HEIGHT } = SCREEN;
    const pieces = this.picture.sprites.map((sprite) =>
      sprite === null
        ? undefined
        : {
            x: (sprite.x + sprite.width / 2) / WIDTH,
            y: (sprite.y + sprite.height / 2) / HEIGHT,
            height: sprite.height / HEIGHT,
          },
    );
    for (const { seat, cells, heading } of this.#field.found.bodies) {
      if (heading >= 0) {
        pieces[seat] = {
          x: (cells[0].x + 0.5) / width,
          y: (cells[0].y + 0.5) / height,
          height: 1 / height,
        };
      }
    }
    return pieces;
  }

  /** @param {number} share How much of the time until the next frame has passed. */
  draw(share) {
    const { picture, isStill } = this;
    const time = this.#frame + share;
    const { width, height, fieldTop } = extentOf(picture);
    const pen = penOf(this.#canvas);
    pen.resetTransform();
    pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    pen.drawImage(this.#groundImage(), 0, 0);
    pen.save();
    this.penInCells();
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    pen.translate(isStill ? 0 : this.#effects.shakeAt(time), fieldTop);
    this.#ghost.draw(pen, time, isStill);
    this.#field.draw(pen, time, isStill);
    pen.translate(0, -fieldTop);
    this.#sprites.draw(pen, picture, this.people, time, isStill);
    this.#effects.draw(pen, time, isStill);
    pen.restore();
  }

  penInCells(canvas = this.#canvas) {
    const pen = penOf(canvas);
    pen.setTransform(this.#cellDots, 0, 0, this.#cellDots, this.#marginDots, this.#marginDots);
    return pen;
  }

  /** @type {(x: number, y: number) => Point} The nearest to one of the canvas's dots. */
  cellAt(x, y) {
    /** @type {(dot: number, count: number) => number} */
    const cell = (dot, count) =>
      clamp(Math.floor((dot - this.#marginDots) / this.#cellDots), 0, count - 1);
    return { x: cell(x, this.picture.columns), y: cell(y, this.picture.rows) };
  }

  #groundImage() {
    const { width, height } = this.#canvas;
    const key = `${width} ${height} ${this.picture.columns} ${this.picture.edge} ${this.#walls}`;
    if (key !== this.#groundKey) {
      this.#groundKey = key;
      Object.assign(this.#ground, { width, height });
      drawGround(this.penInCells(this.#ground), this.picture);
    }
    return this.#ground;
  }
}

/**
 * Draws a picture that does not move, in a box of the page's pixels.
 * @type {(canvas: HTMLCanvasElement, picture: Picture, width: number, height: number) => void}
 */
export function drawStill(canvas, picture, width, height) {
  const painter = new Painter(canvas, picture);
  painter.isStill = true;
  painter.fit(width * devicePixelRatio, height * devicePixelRatio);
  painter.draw(0);
}
