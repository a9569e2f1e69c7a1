// Fingers and the mouse: the buttons of the on-screen pad, and the drags or swipes that the game's
// look asks for. When two people play, each has half of the page.
import { PAD, SCREEN } from "./machine.js";

/**
 * @typedef {import("./controls.js").Controls} Controls
 * @typedef {(event: PointerEvent) => void} Gesture Follows one pointer from where it went down.
 */

// In CSS pixels.
const SWIPE_LENGTH = 18;

/** @param {PointerEvent} event */
const sourceOf = (event) => `pointer ${event.pointerId}`;

/** @param {EventTarget | null} target */
function padButtonAt(target) {
  const button = target instanceof Element ? target.closest("[data-pad]") : null;
  const name = /** @type {keyof PAD | undefined} */ (button?.getAttribute("data-pad"));
  return name === undefined ? undefined : PAD[name];
}

/**
 * A thumb may slide from one arrow to the next.
 * @param {Controls} controls
 * @returns {Gesture}
 */
function pressing(controls) {
  return (event) => {
    const button = padButtonAt(document.elementFromPoint(event.clientX, event.clientY));
    if (button !== undefined && (event.type === "pointerdown" || button <= PAD.DOWN)) {
      controls.hold(sourceOf(event), 0, button);
    }
  };
}

/**
 * @param {Controls} controls
 * @param {number} half
 * @param {DOMRect} area Its height stands for the screen's.
 * @returns {Gesture}
 */
function dragging(controls, half, area) {
  return (event) => {
    const y = Math.floor(((event.clientY - area.top) / area.height) * SCREEN.HEIGHT);
    controls.aim(half, Math.min(Math.max(y, 0), SCREEN.HEIGHT - 1));
  };
}

/**
 * A turn counts as soon as it is long enough, and the finger can go straight on to the next.
 * @param {Controls} controls
 * @param {number} half
 * @param {PointerEvent} start
 * @returns {Gesture}
 */
function swiping(controls, half, start) {
  return (event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) >= SWIPE_LENGTH) {
      const across = x > 0 ? PAD.RIGHT : PAD.LEFT;
      const along = y > 0 ? PAD.DOWN : PAD.UP;
      controls.hold(sourceOf(event), half, Math.abs(x) > Math.abs(y) ? across : along);
      start = event;
    }
  };
}

/**
 * @param {Controls} controls
 * @param {HTMLElement} screen
 * @param {PointerEvent} event
 */
function gestureFrom(controls, screen, event) {
  const target = /** @type {Element} */ (event.target);
  const { activity, pointer } = controls.scene;
  if (padButtonAt(target) !== undefined) {
    return pressing(controls);
  }
  if (activity !== "play" || target.closest("button, dialog") !== null) {
    return undefined;
  }
  const half = event.clientX < innerWidth / 2 ? 0 : 1;
  if (pointer === "swipe") {
    return swiping(controls, half, event);
  }
  return dragging(controls, half, (target.closest(".slider") ?? screen).getBoundingClientRect());
}

/**
 * @param {Controls} controls
 * @param {HTMLElement} screen
 */
export function listenToPointers(controls, screen) {
  /** @type {Map<number, Gesture>} */
  const gestures = new Map();
  addEventListener("pointerdown", (event) => {
    const gesture = event.button === 0 ? gestureFrom(controls, screen, event) : undefined;
    if (gesture !== undefined) {
      gestures.set(event.pointerId, gesture);
      gesture(event);
    }
  });
  addEventListener("pointermove", (event) => gestures.get(event.pointerId)?.(event));
  /** @param {PointerEvent} event */
  function lift(event) {
    gestures.delete(event.pointerId);
    controls.release(sourceOf(event));
  }
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);

  // A long press is a held button, not a wish for the browser's menu.
  addEventListener("contextmenu", (event) => gestures.size > 0 && event.preventDefault());

  // A click that no pointer made comes from a keyboard or a screen reader.
  addEventListener("click", (event) => {
    const button = padButtonAt(event.target);
    if (button !== undefined && event.detail === 0) {
      controls.press({ button });
    }
  });
  screen.addEventListener("click", () => {
    if (controls.scene.activity === "demo") {
      controls.press({ typed: " " });
    }
  });
}
