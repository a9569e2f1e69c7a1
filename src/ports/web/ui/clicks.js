// Makes clicks mean what was intended.

// The second half of a double click comes within this, and would land on the screen after.
const SETTLE_FRAMES = 18;

/** @param {EventTarget | null} target */
const buttonAt = (target) => (target instanceof Element ? target.closest("button") : null);

/**
 * Whether a finger that begins here steers or paints, rather than taps or scrolls.
 * @param {EventTarget | null} target
 */
const isOnSurface = (target) =>
  target instanceof Element &&
  target
    .closest("#easel, [data-scene=play], #panel, dialog, button:not([data-pad])")
    ?.matches("#easel, body");

/** @param {() => number} screenAge In frames. */
export function guardClicks(screenAge) {
  let ageAtPress = Infinity;
  let ageAtClick = Infinity;
  /** @type {Map<number, {button: HTMLButtonElement | null, hadCompany: boolean}>} */
  const fingers = new Map();
  /** @type {HTMLButtonElement | null} */
  let clickedByHand = null;

  /** @param {Event} event */
  function refuse(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function isStray({ detail, target }) {
    const isForMenu = target instanceof Element && target.closest("#panel, #back") !== null;
    const isOnNewScreen = screenAge() < ageAtClick;
    return isForMenu && detail > 0 && (ageAtPress < SETTLE_FRAMES || (detail > 1 && isOnNewScreen));
  }

  addEventListener("pointerdown", (event) => {
    ageAtPress = screenAge();
    clickedByHand = null;
    if (event.pointerType === "touch") {
      fingers.set(event.pointerId, { button: buttonAt(event.target), hadCompany: false });
      fingers.forEach((finger) => (finger.hadCompany ||= fingers.size > 1));
    }
  });
  addEventListener("mousedown", (event) => isStray(event) && refuse(event), true);
  addEventListener(
    "click",
    (event) => {
      if (
        isStray(event) ||
        (event.isTrusted && clickedByHand?.contains(/** @type {Node} */ (event.target)))
      ) {
        refuse(event);
      } else {
        ageAtClick = screenAge();
      }
    },
    true,
  );

  // A browser makes no click of a tap while another finger is on the glass.
  addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    fingers.delete(pointerId);
    if (
      finger?.hadCompany &&
      finger.button === buttonAt(document.elementFromPoint(clientX, clientY))
    ) {
      clickedByHand = finger.button;
      finger.button?.click();
    }
  });
  addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));

  // Chromium takes a quick swipe for a fling even where nothing scrolls, and drops the next tap.
  addEventListener("touchmove", (event) => isOnSurface(event.target) && event.preventDefault(), {
    passive: false,
  });
}
