// Holds the board: which part of it is in view, and what fingers and the mouse do there. One
// pointer paints, and two fingers or the wheel zoom and pan.
import { clamp } from "../draw/pen.js";
import { element, elementOf } from "../ui/dom.js";

/** @import { Point } from "../contracts.js" */
/** @import { Painter } from "../draw/painter.js" */

/**
 * @typedef {object} Artist What the easel asks of the editor.
 * @property {(box: {width: number, height: number}) => Painter} draw
 * @property {(cells: Point[], isFirst: boolean, erases: boolean) => void} paint
 * @property {() => void} keepStroke
 * @property {() => void} dropStroke
 */

// In the page's pixels. A finger rolls this far as it taps, and a cell need be no larger than this.
const TAP_SLOP = 10;
const LARGEST_CELL = 56;

// A phone refuses a much larger canvas, so past this many dots the browser enlarges it.
const MOST_DOTS = 2048;

/** @param {MouseEvent} event */
const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/**
 * A quick stroke skips cells, so the line between two of its points is filled in.
 * @type {(from: Point, to: Point) => Point[]} Without the first.
 */
function cellsBetween(from, to) {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length }, (_, i) => {
    const { x, y } = between(from, to, (i + 1) / length);
    return { x: Math.round(x), y: Math.round(y) };
  });
}

export class Easel {
  #box = element("easel");
  #canvas = elementOf("board", HTMLCanvasElement);
  #artist;
  /** @type {Painter | undefined} */
  #painter;
  #zoom = 1;
  /** From the easel's middle to the board's, in the page's pixels. */
  #pan = { x: 0, y: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{start: Point, erases: boolean, last?: Point} | undefined} */
  #stroke;

  /** @param {Artist} artist */
  constructor(artist) {
    this.#artist = artist;
    const box = this.#box;
    new ResizeObserver(() => this.draw()).observe(box);
    box.addEventListener("pointerdown", (event) => this.#press(event));
    box.addEventListener("pointermove", (event) => this.#move(event));
    box.addEventListener("pointerup", (event) => this.#lift(event, true));
    box.addEventListener("lostpointercapture", (event) => this.#lift(event, false));
    box.addEventListener("contextmenu", (event) => event.preventDefault());
    box.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.#box;
    const most = MOST_DOTS / devicePixelRatio / Math.max(width, height);
    const scale = clamp(most, 1, this.#zoom);
    if (width > 0 && height > 0) {
      this.#painter = this.#artist.draw({ width: width * scale, height: height * scale });
      this.#place();
    }
  }

  showAll() {
    this.#zoom = 1;
  }

  /** @param {Point} cell Is brought into view. */
  reveal({ x, y }) {
    const { columns = 1, rows = 1 } = this.#painter?.picture ?? {};
    const { width, height } = this.#canvas.getBoundingClientRect();
    /** @type {(pan: number, share: number, size: number, room: number) => number} */
    const nearest = (pan, share, size, room) =>
      clamp(pan, (0.5 - share) * size - room / 3, (0.5 - share) * size + room / 3);
    this.#pan = {
      x: nearest(this.#pan.x, (x + 0.5) / columns, width, this.#box.clientWidth),
      y: nearest(this.#pan.y, (y + 0.5) / rows, height, this.#box.clientHeight),
    };
    this.#place();
  }

  // ## The view
  get #fittedWidth() {
    return Math.min(this.#box.clientWidth, this.#box.clientHeight * (this.#painter?.ratio ?? 1));
  }

  #place() {
    const { width: dots, height: rows, style } = this.#canvas;
    const width = this.#zoom > 1 ? this.#fittedWidth * this.#zoom : dots / devicePixelRatio;
    const height = (width * rows) / dots;
    const spare = { x: this.#box.clientWidth - width, y: this.#box.clientHeight - height };
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const reach = Math.max(-spare[axis] / 2, 0);
      this.#pan[axis] = clamp(this.#pan[axis], -reach, reach);
    }
    style.width = `${width}px`;
    style.left = `${Math.round(spare.x / 2 + this.#pan.x)}px`;
    style.top = `${Math.round(spare.y / 2 + this.#pan.y)}px`;
  }

  /**
   * Zooms, and moves what was at one point of the page to another.
   * @type {(from: Point, to: Point, factor: number) => void}
   */
  #shift(from, to, factor) {
    const { left, top, width, height } = this.#box.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    const most = (LARGEST_CELL * (this.#painter?.picture.columns ?? 1)) / this.#fittedWidth;
    const zoom = clamp(this.#zoom * factor, 1, Math.max(most, 1));
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const onBoard = (from[axis] - middle[axis] - this.#pan[axis]) / this.#zoom;
      this.#pan[axis] = to[axis] - middle[axis] - onBoard * zoom;
    }
    this.#zoom = zoom;
    this.#place();
  }

  /** @param {WheelEvent} event A touchpad's pinch comes as the wheel with Ctrl. */
  #roll(event) {
    const { deltaX, deltaY, ctrlKey } = event;
    const point = pointOf(event);
    event.preventDefault();
    if (ctrlKey) {
      this.#shift(point, point, 2 ** (-clamp(deltaY, -25, 25) / 70));
      this.draw();
    } else {
      this.#shift(point, { x: point.x - deltaX, y: point.y - deltaY }, 1);
    }
  }

  // ## Pointers
  /** @param {PointerEvent} event */
  #press(event) {
    this.#canvas.focus({ preventScroll: true }); // which ends any typing first
    this.#box.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pointOf(event));
    if (this.#stroke?.last !== undefined) {
      this.#artist.dropStroke(); // it was the first finger of two
    }
    const paints = this.#pointers.size === 1 && event.target === this.#canvas;
    this.#stroke = paints ? { start: pointOf(event), erases: event.button !== 0 } : undefined;
    if (event.pointerType !== "touch") {
      this.#strokeTo(pointOf(event));
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), pointOf(event)];
    const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (from === undefined) {
      return;
    }
    this.#pointers.set(event.pointerId, to);
    if (other !== undefined) {
      const factor = (distance(to, other) || 1) / (distance(from, other) || 1);
      this.#shift(between(from, other, 0.5), between(to, other, 0.5), factor);
    } else if (this.#stroke && (this.#stroke.last || distance(this.#stroke.start, to) > TAP_SLOP)) {
      this.#strokeTo(to);
    }
  }

  /** @type {(event: PointerEvent, isMeant: boolean) => void} */
  #lift({ pointerId }, isMeant) {
    if (isMeant && this.#stroke !== undefined && this.#stroke.last === undefined) {
      this.#strokeTo(this.#stroke.start);
    }
    if (this.#pointers.delete(pointerId)) {
      this.#stroke = undefined;
      this.#artist.keepStroke();
    }
  }

  /** @param {Point} point In the page's pixels. */
  #strokeTo(point) {
    const [stroke, painter] = [this.#stroke, this.#painter];
    if (stroke === undefined || painter === undefined) {
      return;
    }
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const dots = this.#canvas.width / width;
    const [first, to] = [stroke.start, point].map(({ x, y }) =>
      painter.cellAt((x - left) * dots, (y - top) * dots),
    );
    const cells = stroke.last ? cellsBetween(stroke.last, to) : [first, ...cellsBetween(first, to)];
    if (cells.length > 0) {
      this.#artist.paint(cells, stroke.last === undefined, stroke.erases);
      this.draw();
    }
    stroke.last = to;
  }
}
