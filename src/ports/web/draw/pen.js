// What all of `draw/` draws with.

// ## Colours
//
// The colours of the field. Pieces have a contrast of at least 3:1 with both squares of the ground.

/** @typedef {{main: string, light: string, dark: string}} Hue */

/** @type {(main: string, light: string, dark: string) => Hue} */
const hue = (main, light, dark) => ({ main, light, dark });

export const GREEN = hue("#4ade6b", "#b4f78a", "#1c9a4e");
export const CYAN = hue("#35d0f2", "#bdf4ff", "#1588bd");
export const CORAL = hue("#ff7a6b", "#ffd0b8", "#c7434f");
export const YELLOW = hue("#ffd23f", "#fff6bd", "#d18a12");
export const VIOLET = hue("#bd8cff", "#ecdcff", "#8049dc");
export const RED = hue("#ff4757", "#ffb3b3", "#bf2340");
export const SLATE = hue("#6b7dd4", "#94a3ee", "#39468f");
export const WHITE = hue("#f2f5ff", "#ffffff", "#a9b3d9");

export const GROUND = ["#18214f", "#1d285d"];
export const NIGHT = "#0a0e24";
export const SHADOW = "#0006";
export const GHOST = "#ffffff2b";

/**
 * @param {{hasSprites: boolean}} picture
 * @param {number} seat
 */
export function seatHue({ hasSprites }, seat) {
  const hues = hasSprites ? [CYAN, CORAL, GREEN, VIOLET] : [GREEN, CORAL, CYAN, VIOLET];
  return hues[seat] ?? WHITE;
}

// By the roles of `art.h`.
const ROLES = [WHITE, SLATE, WHITE, CYAN, CYAN, CORAL, CORAL, RED, YELLOW, GREEN, VIOLET];

/** @param {import("../contracts.js").Sprite} sprite */
export function spriteHue({ role, isRound }) {
  const own = ROLES[role] ?? WHITE;
  return isRound && own === WHITE ? YELLOW : own;
}

// ## Shapes
//
// The few shapes that everything is made of. Throughout `draw/`, the unit of length is one cell.

/** @typedef {CanvasRenderingContext2D} Pen */

export const TURN = 2 * Math.PI;
export const FONT = getComputedStyle(document.body).fontFamily;

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @type {(pen: Pen, color: string, x: number, y: number, radius: number) => void} */
export function disc(pen, color, x, y, radius) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, TURN);
  pen.fill();
}

/** @type {(pen: Pen, color: string, box: number[], radius: number) => void} */
export function roundedBox(pen, color, [x, y, width, height], radius) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** @type {(pen: Pen, color: string, path: Path2D) => void} */
export function fill(pen, color, path) {
  pen.fillStyle = color;
  pen.fill(path);
}

/** @type {(pen: Pen, color: string, path: Path2D, width: number) => void} */
export function stroke(pen, color, path, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(path);
}

/**
 * Writes centred text. Browsers have a least size of font, so it is set large and scaled down.
 * @type {(pen: Pen, color: string, text: string, x: number, y: number, size: number) => void}
 */
export function write(pen, color, text, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 40, size / 40);
  pen.font = `800 40px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = color;
  pen.fillText(text, 0, 14);
  pen.restore();
}
