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
