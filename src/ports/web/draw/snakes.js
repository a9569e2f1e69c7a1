// Snakes.
import { HEADINGS, KIND, PART, bodyPart, bodySeat } from "../contracts.js";
import { GHOST, NIGHT, RED, SHADOW, TURN, WHITE, clamp, disc, mix, seatHue, stroke } from "./pen.js";

// ## Finding them
//
// Finds the bodies in a field. A cell says only which neighbours it joins, and to taper a tail or
// send a meal down a body one needs its cells in order.

/** @import { Picture, Point } from "../contracts.js" */

/**
 * @typedef {object} Body Cells that join up. A warp or a crossing parts a snake into several.
 * @property {number} seat
 * @property {Point[]} cells From the head's end.
 * @property {number} heading The way that its head faces, or -1 if this part has none.
 * @property {boolean} hasCrashed
 * @property {boolean} hasTail
 */

/** @param {number} kind */
const isHead = (kind) => bodyPart(kind) >= PART.HEAD;

/** @param {number} kind */
const isTail = (kind) => !isHead(kind) && (bodyPart(kind) & (bodyPart(kind) - 1)) === 0;

/**
 * @param {Picture} picture
 * @param {number[]} places Where the cells of bodies are.
 * @returns {Body[]}
 */
export function findBodies({ cells, columns, rows }, places) {
  const unvisited = new Set(places);
  /** @param {number} at */
  const pointAt = (at) => ({ x: at % columns, y: Math.floor(at / columns) });

  /** @param {number} at */
  function nextFrom(at) {
    const { x, y } = pointAt(at);
    for (const [way, step] of HEADINGS.entries()) {
      const next = ((y + step.y + rows) % rows) * columns + ((x + step.x + columns) % columns);
      const kind = cells[next];
      const leadsThere = isHead(cells[at]) || cells[at] & (1 << way);
      const leadsBack = !isHead(kind) && kind & (1 << (way ^ 1));
      if (
        unvisited.has(next) &&
        leadsThere &&
        leadsBack &&
        bodySeat(kind) === bodySeat(cells[at])
      ) {
        return next;
      }
    }
    return -1;
  }

  /** @param {number} first */
  function walk(first) {
    const walked = [];
    for (let at = first; at >= 0; at = nextFrom(at)) {
      unvisited.delete(at);
      walked.push(at);
    }
    return walked;
  }

  /** @param {number} first */
  function bodyFrom(first) {
    const kind = cells[first];
    const forward = walk(first);
    const all = isHead(kind) ? forward : [...walk(first).slice(1).reverse(), ...forward];
    if (isTail(cells[all[0]])) {
      all.reverse();
    }
    return {
      seat: bodySeat(kind),
      cells: all.map(pointAt),
      heading: isHead(kind) ? kind & 3 : -1,
      hasCrashed: bodyPart(kind) >= PART.CRASHED_HEAD,
      hasTail: isTail(cells[all[all.length - 1]]),
    };
  }

  const bodies = places.filter((at) => isHead(cells[at])).map(bodyFrom);
  for (const at of unvisited) {
    bodies.push(bodyFrom(at));
  }
  return bodies.reverse(); // so that heads are drawn last
}

/**
 * Sorts a field's cells.
 * @param {Picture} picture
 */
export function survey(picture) {
  /** @type {Record<"walls" | "items" | "bodies", number[]>} */
  const found = { walls: [], items: [], bodies: [] };
  const { cells } = picture;
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] >= KIND.BODY) {
      found.bodies.push(at);
    } else if (cells[at] !== KIND.EMPTY) {
      (cells[at] === KIND.WALL ? found.walls : found.items).push(at);
    }
  }
  return { ...found, bodies: findBodies(picture, found.bodies) };
}

// ## Drawing one
//
// Draws a body as one rounded line that glides from cell to cell.
//
// When a step is taken, the head is shown at the middle of the cell that it left, and it reaches
// the middle of its new cell as the next step falls due. So a turn is seen where the rules make it.

/** @import { Pen } from "./pen.js" */

/**
 * @typedef {object} Pose How a body stands at one moment between two steps.
 * @property {boolean} [isGhost] It is only a faint line.
 * @property {number} headLag How far the head still is from its cell: 0 to 1.
 * @property {number} tailLag
 * @property {Point} [oldTail] The cell that the tail is leaving.
 * @property {number} angle The way that the head looks.
 * @property {Point} [food] The nearest.
 * @property {number[]} meals How far each has travelled from the head, in cells.
 * @property {number} time In frames.
 */

const WIDTH = 0.74;
const TAIL_WIDTH = 0.3;
const TAPER = 4;
const TAPER_STEP = 0.25;

// Each seat has a pattern on its back: its dashes, its width, and the ends of its dashes.
/** @type {[number[], number, CanvasLineCap][]} */
const PATTERNS = [
  [[], 0.16, "round"],
  [[0.22, 0.58], 0.5, "butt"],
  [[0, 0.7], 0.3, "round"],
  [[0.5, 0.5], 0.18, "round"],
];

const CROSS = new Path2D("M-.08-.08L.08.08M-.08.08L.08-.08");
const TONGUE = new Path2D("M.4 0H.72L.84-.09M.72 0L.84.09");

/** @param {number} heading */
export const angleOf = (heading) => Math.atan2(HEADINGS[heading].y, HEADINGS[heading].x);

/**
 * The step from a cell to its neighbour, which may be across the field's edge.
 * @type {(from: Point, to: Point) => Point}
 */
function stepBetween(from, to) {
  /** @param {number} gap */
  const near = (gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  return { x: near(to.x - from.x), y: near(to.y - from.y) };
}

/** @type {(cells: Point[], along: number) => Point} */
function pointAlong(cells, along) {
  const index = Math.round(along);
  const cell = cells[index];
  const step = stepBetween(cell, cells[index + Math.sign(along - index)] ?? cell);
  const share = Math.abs(along - index);
  return { x: cell.x + 0.5 + step.x * share, y: cell.y + 0.5 + step.y * share };
}

/**
 * The line between two places on a body. Where it crosses the edge it runs off the field, and comes
 * in again on the other side.
 * @type {(cells: Point[], from: number, to: number) => Path2D}
 */
function lineAlong(cells, from, to) {
  const path = new Path2D();
  for (let i = Math.floor(from); i < to; i++) {
    const [here, next] = [cells[i], cells[i + 1]];
    const step = stepBetween(here, next);
    const [start, end] = [Math.max(from - i, 0), Math.min(to - i, 1)];
    /** @type {(cell: Point, share: number) => [number, number]} */
    const at = (cell, share) => [cell.x + 0.5 + step.x * share, cell.y + 0.5 + step.y * share];
    if (i <= from) {
      path.moveTo(...at(here, start));
    }
    path.lineTo(...at(here, end));
    if (here.x + step.x !== next.x || here.y + step.y !== next.y) {
      path.moveTo(...at(next, start - 1));
      path.lineTo(...at(next, end - 1));
    }
  }
  return path;
}

/** @type {(pen: Pen, side: number, gaze: number, hasCrashed: boolean) => void} */
function drawEye(pen, side, gaze, hasCrashed) {
  pen.save();
  pen.translate(0.04, side * 0.24);
  disc(pen, WHITE.light, 0, 0, 0.2);
  if (hasCrashed) {
    stroke(pen, NIGHT, CROSS, 0.07);
  } else {
    disc(pen, NIGHT, Math.cos(gaze) * 0.08, Math.sin(gaze) * 0.08, 0.11);
  }
  pen.restore();
}

/** @type {(pen: Pen, at: Point, body: Body, pose: Pose, color: string) => void} */
function drawHead(pen, at, { hasCrashed, seat }, { angle, food, time }, color) {
  const [dx, dy] = food ? [food.x + 0.5 - at.x, food.y + 0.5 - at.y] : [0, 0];
  const gaze = food ? Math.atan2(dy, dx) - angle : 0;
  const hunger = food && Math.cos(gaze) > 0.7 ? clamp(3 - Math.hypot(dx, dy), 0, 1) : 0;
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(angle);
  if (!hasCrashed && hunger === 0 && (time + 37 * seat) % 150 > 135) {
    stroke(pen, RED.main, TONGUE, 0.07);
  }
  disc(pen, color, 0, 0, 0.47);
  disc(pen, color, 0.17, 0, 0.36);
  if (!hasCrashed && hunger > 0) {
    pen.fillStyle = NIGHT;
    pen.beginPath();
    pen.ellipse(0.38, 0, 0.13 * hunger, 0.2 * hunger, 0, 0, TURN);
    pen.fill();
  }
  drawEye(pen, -1, gaze, hasCrashed);
  drawEye(pen, 1, gaze, hasCrashed);
  pen.restore();
}

/** @type {(pen: Pen, picture: Picture, body: Body, pose: Pose) => void} */
export function drawSnake(pen, picture, body, pose) {
  const hue = seatHue(picture, body.seat);
  const cells = pose.oldTail ? [...body.cells, pose.oldTail] : body.cells;
  const last = cells.length - 1;
  const start = Math.min(pose.headLag, last);
  const end = Math.max(start, pose.oldTail ? last - 1 + pose.tailLag : last);
  if (pose.isGhost) {
    stroke(pen, GHOST, lineAlong(cells, start, end), WIDTH * 0.8);
    return;
  }
  const taper = body.hasTail ? Math.min(TAPER, end - start) : 0;
  /** @param {number} along */
  const widthAt = (along) =>
    along <= end - taper ? WIDTH : mix(TAIL_WIDTH, WIDTH, Math.sqrt((end - along) / taper));

  /** @type {[Path2D, number][]} */
  const pieces = [[lineAlong(cells, start, end - taper), WIDTH]];
  for (let at = end - taper; at < end; at += TAPER_STEP) {
    const to = Math.min(at + TAPER_STEP, end);
    pieces.push([lineAlong(cells, at, to), widthAt((at + to) / 2)]);
  }
  /** @type {(along: number, radius: number) => Point & {radius: number}} */
  const lump = (along, radius) => ({ ...pointAlong(cells, along), radius });
  const head = lump(start, body.heading < 0 ? WIDTH / 2 : 0.47);
  const meals = pose.meals.map((meal) => start + meal).filter((along) => along < end);
  const lumps = [head, ...meals.map((along) => lump(along, widthAt(along) / 2 + 0.12))];

  /** @type {(color: string, drop: number) => void} */
  function drawLayer(color, drop) {
    pen.translate(0, drop);
    pieces.forEach(([path, width]) => stroke(pen, color, path, width));
    lumps.forEach(({ x, y, radius }) => disc(pen, color, x, y, radius));
    pen.translate(0, -drop);
  }
  disc(pen, SHADOW, head.x, head.y + 0.16, head.radius);
  drawLayer(hue.dark, 0.09);
  drawLayer(hue.main, 0);

  const [dashes, width, cap] = PATTERNS[body.seat];
  pen.setLineDash(dashes);
  pen.strokeStyle = body.seat === 1 ? hue.dark : hue.light;
  pen.lineWidth = width;
  pen.lineCap = cap;
  pen.stroke(lineAlong(cells, Math.min(start + 0.8, end), Math.max(start, end - taper / 4)));
  pen.setLineDash([]);

  if (body.heading >= 0) {
    drawHead(pen, head, body, pose, hue.main);
  }
}
