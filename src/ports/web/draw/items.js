// Everything that lies in one cell. Each is drawn around (0, 0), in a square ten units wide.
import { KIND } from "../contracts.js";
import { CORAL, CYAN, GREEN, NIGHT, RED, SHADOW, SLATE, VIOLET, WHITE, YELLOW, disc, fill, roundedBox, stroke } from "./pen.js";

/** @import { Pen } from "./pen.js" */
/** @import { Hue } from "./pen.js" */
/** @typedef {(pen: Pen, time: number) => void} Drawing `time` is in frames. */

const APPLE = new Path2D("M0-2.6C2-4.2 4.6-3 4.4.4S1.8 5 0 4.2C-1.8 5-4.2 3.8-4.4.4S-2-4.2 0-2.6");
const STALK = new Path2D("M0-2.4Q0-4-.8-4.8");
const LEAF = new Path2D("M.2-3.4Q.8-5.8 3.4-5.2Q2.8-3 .2-3.4");
const STAR = new Path2D(
  "M0-4.3L1.4-1.4 4.4-1 2.2 1.2 2.7 4.2 0 2.8-2.7 4.2-2.2 1.2-4.4-1-1.4-1.4Z",
);
const BLADE = new Path2D("M1.2 0H5M3.1 0V2M5 0V2.4");
const HEART = new Path2D("M0 4.2C-7.5-1-2.6-6.4 0-2.2C2.6-6.4 7.5-1 0 4.2");
const GHOST = new Path2D("M-3.8 4.4V-.6A3.8 3.8 0 0 1 3.8-.6V4.4L1.9 3 0 4.4-1.9 3Z");
const INWARD = new Path2D("M-3-1.7L-1.2 0-3 1.7M3-1.7L1.2 0 3 1.7");
const HANDS = new Path2D("M0-2.6V0L1.9 1.3");
const SWIRL = new Path2D("M4.3 0A4.3 4.3 0 0 1-2.1 3.7M-4.3 0A4.3 4.3 0 0 1 2.1-3.7");
const HATCH = new Path2D("M-3.5.5L.5-3.5M-.5 3.5L3.5-.5");

/**
 * What goes together has one colour and one shape.
 * @typedef {{hue: Hue, shape: Path2D}} Badge
 */
const CIRCLE = { hue: YELLOW, shape: new Path2D("M2.3 0A2.3 2.3 0 1 1 2.3-.01Z") };
const TRIANGLE = { hue: CYAN, shape: new Path2D("M0-2.7L2.6 1.9H-2.6Z") };
const SQUARE = { hue: CORAL, shape: new Path2D("M-2-2H2V2H-2Z") };
const DIAMOND = { hue: VIOLET, shape: new Path2D("M0-2.8L2.5 0 0 2.8-2.5 0Z") };

/** @type {Drawing} */
function apple(pen) {
  disc(pen, SHADOW, 0, 1.6, 3.9);
  stroke(pen, "#b07a4a", STALK, 0.8);
  fill(pen, RED.main, APPLE);
  disc(pen, RED.light, -2, -0.9, 0.95);
  fill(pen, GREEN.main, LEAF);
}

/** @type {Drawing} */
function star(pen, time) {
  disc(pen, `${YELLOW.main}30`, 0, 0, 6.5);
  pen.rotate(Math.sin(time / 9) / 5);
  stroke(pen, YELLOW.main, STAR, 1.2);
  fill(pen, YELLOW.light, STAR);
}

/** @type {(badge: Badge) => Drawing} */
const key = ({ hue, shape }) => (pen) => {
  pen.translate(-0.4, 0);
  stroke(pen, hue.main, BLADE, 1.3);
  pen.translate(-1.4, 0);
  stroke(pen, hue.main, shape, 1.3);
  fill(pen, hue.main, shape);
  disc(pen, NIGHT, 0, 0, 0.9);
};

/** @type {(badge: Badge) => Drawing} */
const door = ({ hue, shape }) => (pen) => {
  roundedBox(pen, hue.dark, [-4.7, -4.7, 9.4, 9.4], 1.6);
  roundedBox(pen, hue.main, [-3.9, -3.9, 7.8, 7.8], 0.9);
  fill(pen, NIGHT, shape);
};

/** @type {Drawing} */
function ghost(pen) {
  fill(pen, WHITE.main, GHOST);
  disc(pen, NIGHT, -1.4, -0.6, 0.9);
  disc(pen, NIGHT, 1.4, -0.6, 0.9);
}

/** @type {Drawing} */
function warning(pen, time) {
  pen.globalAlpha = 0.8 + Math.cos(time / 5) / 5;
  roundedBox(pen, `${CORAL.main}50`, [-4.6, -4.6, 9.2, 9.2], 1.5);
  stroke(pen, CORAL.main, HATCH, 1.2);
}

/** @type {(hue: Hue, sign: Path2D) => Drawing} */
const token = (hue, sign) => (pen) => {
  disc(pen, hue.main, 0, 0, 4.7);
  stroke(pen, NIGHT, sign, 1.2);
};

/** @type {(badge: Badge) => Drawing} */
const warp = ({ hue, shape }) => (pen, time) => {
  disc(pen, `${hue.dark}70`, 0, 0, 5);
  fill(pen, hue.main, shape);
  pen.rotate(time / 20);
  stroke(pen, hue.main, SWIRL, 1.1);
};

/**
 * It is only a mark on the ground, and must not look like a thing to eat or to avoid.
 * @type {(badge: Badge) => Drawing}
 */
const exit = ({ hue, shape }) => (pen) => {
  pen.scale(1.3, 1.3);
  stroke(pen, hue.main, shape, 0.55);
};

/** @type {(hue: Hue) => Drawing} */
const brick = (hue) => (pen) => {
  roundedBox(pen, hue.dark, [-4.6, -4.6, 9.2, 9.2], 1.6);
  roundedBox(pen, hue.main, [-4.6, -4.6, 9.2, 7.8], 1.6);
  roundedBox(pen, hue.light, [-3.2, -3.4, 3.6, 1], 0.5);
};

/** @type {Record<number, Drawing | undefined>} */
const DRAWINGS = {
  [KIND.FRUIT]: apple,
  [KIND.BONUS]: star,
  [KIND.WALL]: brick(SLATE),
  [KIND.BLOCK]: brick(GREEN),
  [KIND.WARNING]: warning,
  [KIND.SHRINK]: token(VIOLET, INWARD),
  [KIND.SLOW]: token(CYAN, HANDS),
  [KIND.GHOST]: ghost,
  [KIND.LIFE]: (pen) => fill(pen, "#ff7eb6", HEART),
};
[CIRCLE, TRIANGLE, SQUARE, DIAMOND].forEach((badge, pair) => {
  DRAWINGS[KIND.KEY + pair] = key(badge);
  DRAWINGS[KIND.DOOR + pair] = door(badge);
});
[DIAMOND, TRIANGLE, CIRCLE, SQUARE].forEach((badge, pair) => {
  DRAWINGS[KIND.WARP + pair] = warp(badge);
  DRAWINGS[KIND.EXIT + pair] = exit(badge);
});
[CORAL, YELLOW, GREEN, VIOLET].forEach((hue, i) => (DRAWINGS[KIND.BRICK + i] = brick(hue)));

/** @param {number} kind */
export const isCollected = (kind) =>
  [KIND.FRUIT, KIND.BONUS].includes(kind) ||
  (kind >= KIND.KEY && kind < KIND.DOOR) ||
  (kind >= KIND.SHRINK && kind <= KIND.LIFE);

/** @type {(pen: Pen, kind: number, x: number, y: number, size?: number, time?: number) => void} */
export function drawItem(pen, kind, x, y, size = 1, time = 0) {
  pen.save();
  pen.translate(x + 0.5, y + 0.5);
  pen.scale(size / 10, size / 10);
  DRAWINGS[kind]?.(pen, time);
  pen.restore();
}

/** @type {(pen: Pen, kind: number, x: number, y: number) => void} */
export function drawPlainItem(pen, kind, x, y) {
  pen.fillStyle = (kind === KIND.FRUIT ? RED : GREEN).main;
  pen.fillRect(x + 0.05, y + 0.05, 0.9, 0.9);
}
