// Fingers and the mouse. Anywhere on the page, one drags a paddle or swipes a turn. A pointer is
// followed from the moment that it goes down, so one that waits through a pause steers after it.
// A mouse needs no button to lead a paddle.
import { PAD, SCREEN } from "../contracts.js";
import { clamp } from "../draw/pen.js";
import { element, openDialog } from "../ui/dom.js";

/** @import { Picture, Point } from "../contracts.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @typedef {object} Pointer
 * @property {Point} last Where it was when it last counted, in the page's pixels.
 * @property {number} [seat] Once it has steered.
 * @property {Point} [aim] The pixel of the screen that it drags to.
 * @property {boolean} [isOnField] Whether it began there.
 */

// In the page's pixels.
const SWIPE_LENGTH = 18;

// Off the field a thumb has little space, so a paddle moves further than it does.
const DRAG_GAIN = 1.5;

/** @param {EventTarget | null} target */
function padButtonAt(target) {
  const button = target instanceof Element ? target.closest("[data-pad]") : null;
  const name = /** @type {keyof PAD | undefined} */ (button?.getAttribute("data-pad"));
  return name === undefined ? undefined : PAD[name];
}

/**
 * A click that no pointer made comes from a keyboard or a screen reader.
 * @type {(controls: Controls, event: MouseEvent) => void}
 */
function pressByClick(controls, { target, detail }) {
  const button = padButtonAt(target);
  if (button !== undefined && detail === 0) {
    controls.press(0, button);
  }
}

/** @param {Point} point In the page's pixels. */
function onScreen({ x, y }) {
  const { left, top, width, height } = element("canvas").getBoundingClientRect();
  return { x: ((x - left) / width) * SCREEN.WIDTH, y: ((y - top) / height) * SCREEN.HEIGHT };
}

/** @type {(picture: Picture | undefined, seat: number) => Point} */
function middleOf(picture, seat) {
  const { x = 0, y = 0, width = 0, height = 0 } = picture?.sprites[seat] ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A pointer belongs to the person whose paddle is nearest, or in whose strip of the page it is.
 * @type {(controls: Controls, picture: Picture | undefined, point: Point) => number}
 */
function seatAt({ scene: { people, isHeld } }, picture, point) {
  /** @param {number} seat */
  const distance = (seat) => Math.abs(middleOf(picture, seat).x - onScreen(point).x);
  return isHeld
    ? people.reduce((best, seat) => (distance(seat) < distance(best) ? seat : best))
    : people[clamp(Math.floor((point.x / innerWidth) * people.length), 0, people.length - 1)];
}

/**
 * On the field, a paddle goes to the pointer. Elsewhere it moves as the pointer moves.
 * @type {(pointer: Pointer, point: Point, paddle: Point, buttons: number) => Point}
 */
function drag(pointer, point, paddle, buttons) {
  const [from, to] = [onScreen(pointer.last), onScreen(point)];
  const isInside =
    (!(buttons & PAD.UP) || (to.y >= 0 && to.y <= SCREEN.HEIGHT)) &&
    (!(buttons & PAD.LEFT) || (to.x >= 0 && to.x <= SCREEN.WIDTH));
  pointer.isOnField ??= isInside;
  pointer.last = point;
  const { x, y } = pointer.aim ?? paddle;
  const moved = {
    x: clamp(x + (to.x - from.x) * DRAG_GAIN, 0, SCREEN.WIDTH),
    y: clamp(y + (to.y - from.y) * DRAG_GAIN, 0, SCREEN.HEIGHT),
  };
  return (pointer.aim = pointer.isOnField && isInside ? to : moved);
}

/**
 * Among several people, the mouse leads only the paddle that it has dragged.
 * @type {(controls: Controls, event: PointerEvent, draggedSeat: number) => void}
 */
function hover(controls, { pointerType, clientX, clientY }, draggedSeat) {
  const { people, isHeld } = controls.scene;
  const seat = people.length === 1 ? people[0] : draggedSeat;
  if (pointerType === "mouse" && isHeld && people.includes(seat) && !controls.holdsArrow(seat)) {
    const { x, y } = onScreen({ x: clientX, y: clientY });
    controls.aim(seat, { x: clamp(x, 0, SCREEN.WIDTH), y: clamp(y, 0, SCREEN.HEIGHT) });
  }
}

/**
 * A turn counts as soon as it is long enough, and the finger can go straight on to the next.
 * @type {(pointer: Pointer, point: Point) => number} Returns an arrow, or 0.
 */
function swipe(pointer, point) {
  const [x, y] = [point.x - pointer.last.x, point.y - pointer.last.y];
  if (Math.hypot(x, y) < SWIPE_LENGTH) {
    return 0;
  }
  pointer.last = point;
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? PAD.RIGHT : PAD.LEFT) : y > 0 ? PAD.DOWN : PAD.UP;
}

/**
 * @param {Controls} controls
 * @param {() => Picture | undefined} picture
 */
export function listenToPointers(controls, picture) {
  /** @type {Map<number, Pointer>} */
  const pointers = new Map();
  let mouseSeat = -1;

  /** @param {PointerEvent} event */
  function follow({ pointerId, pointerType, clientX, clientY }) {
    const pointer = pointers.get(pointerId);
    const point = { x: clientX, y: clientY };
    const { activity, isHeld, buttons } = controls.scene;
    if (pointer === undefined || activity !== "playing" || openDialog() !== undefined) {
      pointers.set(pointerId, { last: point });
      return;
    }
    const seat = (pointer.seat ??= seatAt(controls, picture(), pointer.last));
    if (isHeld) {
      mouseSeat = pointerType === "mouse" ? seat : mouseSeat;
      controls.aim(seat, drag(pointer, point, middleOf(picture(), seat), buttons));
      return;
    }
    const arrow = swipe(pointer, point);
    if (arrow !== 0) {
      controls.hold(`pointer ${pointerId}`, seat, arrow);
    }
  }

  addEventListener("pointerdown", (event) => {
    document.body.dataset.input = "pointer";
    const button = padButtonAt(event.target);
    if (event.button !== 0) {
      return;
    }
    pointers.set(event.pointerId, { last: { x: event.clientX, y: event.clientY } });
    if (button !== undefined) {
      controls.hold(`pointer ${event.pointerId}`, controls.scene.people[0] ?? 0, button);
    } else if (!(event.target instanceof Element && event.target.closest("button"))) {
      follow(event);
    }
  });
  addEventListener("pointermove", (event) => {
    if (event.buttons === 0) {
      pointers.delete(event.pointerId); // the browser's own menu may have taken its release
      hover(controls, event, mouseSeat);
    } else if (pointers.has(event.pointerId)) {
      // While the page is busy, the browser merges a finger's moves, and two turns would be one.
      const moves = event.getCoalescedEvents?.() ?? [];
      (moves.length > 0 ? moves : [event]).forEach(follow);
    }
  });
  /** @param {PointerEvent} event */
  function end({ pointerId }) {
    pointers.delete(pointerId);
    controls.release(`pointer ${pointerId}`);
  }
  addEventListener("pointercancel", end);
  addEventListener("pointerup", (event) => {
    if (pointers.has(event.pointerId) && !controls.scene.isHeld) {
      follow(event); // its last moves may not have been reported
    }
    end(event);
  });

  addEventListener("click", (event) => pressByClick(controls, event));
}
