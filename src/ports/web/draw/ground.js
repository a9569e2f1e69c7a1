// What seldom changes: the ground, its edge, a court's lines and the walls. The painter keeps it as
// one image.
import { EDGE, KIND, SCREEN } from "../contracts.js";
import { GROUND, NIGHT, SHADOW, SLATE, WHITE, fill, roundedBox, stroke } from "./pen.js";

/** @import { Picture, Stripe } from "../contracts.js" */
/** @import { Pen } from "./pen.js" */

/**
 * The size of all that is drawn, in cells, and where the field's first row is.
 * @param {Picture} picture
 */
export function extentOf({ hasSprites, columns, rows }) {
  const { WIDTH, HEIGHT, CELL, FIELD_TOP } = SCREEN;
  return hasSprites
    ? { width: WIDTH / CELL, height: HEIGHT / CELL, fieldTop: FIELD_TOP / CELL, margin: 0 }
    : { width: columns, height: rows, fieldTop: 0, margin: Math.max(columns, rows) / 64 };
}

/** @type {(pen: Pen, picture: Picture) => void} */
function drawEdge(pen, picture) {
  const { width, height, margin } = extentOf(picture);
  const outline = [-margin, -margin, width + 2 * margin, height + 2 * margin];
  const isSolid = picture.edge === EDGE.SOLID;
  roundedBox(pen, isSolid ? SLATE.main : NIGHT, outline, margin * 1.5);
  if (picture.edge === EDGE.WRAPS) {
    const dots = new Path2D();
    dots.rect(-margin / 2, -margin / 2, width + margin, height + margin);
    pen.setLineDash([0, margin * 1.6]);
    stroke(pen, SLATE.main, dots, margin * 0.45);
    pen.setLineDash([]);
  }
}

/** @type {(pen: Pen, picture: Picture) => void} */
function drawLawn(pen, { columns, rows, isPlain }) {
  pen.fillStyle = isPlain ? NIGHT : GROUND[0];
  pen.fillRect(0, 0, columns, rows);
  pen.fillStyle = GROUND[1];
  for (let y = 0; y < rows && !isPlain; y++) {
    for (let x = y % 2; x < columns; x += 2) {
      pen.fillRect(x, y, 1, 1);
    }
  }
}

/** @type {(pen: Pen, stripe: Stripe, isPlain: boolean) => void} */
function drawStripe(pen, { x, y, width, height, isDashed }, isPlain) {
  const color = isPlain ? WHITE.dark : isDashed ? SLATE.dark : SLATE.main;
  if (!isDashed) {
    roundedBox(pen, color, [x, y, width, height], 0);
    return;
  }
  const isUpright = height > width;
  for (let at = 2; at < Math.max(width, height); at += 8) {
    const dash = isUpright ? [x + width / 4, y + at, width / 2, 4] : [x + at, y, 4, height];
    roundedBox(pen, color, dash, isPlain ? 0 : 0.5);
  }
}

/** @type {(pen: Pen, picture: Picture) => void} */
function drawCourt(pen, { stripes, isPlain }) {
  const { WIDTH, HEIGHT, CELL } = SCREEN;
  pen.save();
  pen.scale(1 / CELL, 1 / CELL);
  const light = pen.createRadialGradient(WIDTH / 2, HEIGHT / 2, 0, WIDTH / 2, HEIGHT / 2, 110);
  light.addColorStop(0, GROUND[1]);
  light.addColorStop(1, "#141b44");
  pen.fillStyle = isPlain ? "#000" : light;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  stripes.forEach((stripe) => drawStripe(pen, stripe, isPlain));
  pen.restore();
}

/**
 * Walls join up: a corner is round only where no wall goes on from it.
 * @type {(pen: Pen, picture: Picture) => void}
 */
function drawWalls(pen, { cells, columns, rows, isPlain }) {
  /** @type {(x: number, y: number) => boolean} */
  const isWall = (x, y) =>
    x < 0 || x >= columns || y < 0 || y >= rows || cells[y * columns + x] === KIND.WALL;
  const [sides, tops] = [new Path2D(), new Path2D()];
  for (let at = cells.indexOf(KIND.WALL); at >= 0; at = cells.indexOf(KIND.WALL, at + 1)) {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    const around = [isWall(x - 1, y), isWall(x, y - 1), isWall(x + 1, y), isWall(x, y + 1)];
    const radii = around.map((side, i) => (isPlain || side || around[(i + 1) % 4] ? 0 : 0.28));
    sides.roundRect(x, y, 1, 1, radii);
    tops.roundRect(x, y, 1, around[3] || isPlain ? 1 : 0.8, radii);
  }
  pen.translate(0, 0.1);
  fill(pen, SHADOW, sides);
  pen.translate(0, -0.1);
  fill(pen, SLATE.dark, sides);
  fill(pen, SLATE.main, tops);
}

/** @type {(pen: Pen, picture: Picture) => void} */
export function drawGround(pen, picture) {
  if (picture.hasSprites) {
    drawCourt(pen, picture);
  } else {
    drawEdge(pen, picture);
    drawLawn(pen, picture);
  }
  pen.save();
  pen.translate(0, extentOf(picture).fieldTop);
  pen.beginPath();
  pen.rect(0, 0, picture.columns, picture.rows);
  pen.clip();
  drawWalls(pen, picture);
  pen.restore();
}
