// Finds the bodies in a field. A cell says only which neighbours it joins, and to taper a tail or
// send a meal down a body one needs its cells in order.
import { HEADINGS, KIND, PART, bodyPart, bodySeat } from "../contracts.js";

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
