// Keys are known by their place, so W, A, S and D form a cross on every layout. Someone who plays
// alone has both sides' keys.
import { PAD } from "./machine.js";

/** @type {Record<string, [side: number, button: number] | undefined>} */
const PAD_KEYS = {
  KeyW: [0, PAD.UP],
  KeyA: [0, PAD.LEFT],
  KeyS: [0, PAD.DOWN],
  KeyD: [0, PAD.RIGHT],
  ArrowUp: [1, PAD.UP],
  ArrowLeft: [1, PAD.LEFT],
  ArrowDown: [1, PAD.DOWN],
  ArrowRight: [1, PAD.RIGHT],
  Space: [0, PAD.A],
  Enter: [1, PAD.A],
  NumpadEnter: [1, PAD.A],
  Backspace: [1, PAD.B],
};

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isEnteringInitials
 */
function typedBy({ key }, isEnteringInitials) {
  if (isEnteringInitials && key === "Backspace") {
    return "\b";
  }
  return (isEnteringInitials ? /^[a-z0-9-]$/i : /^[0-9]$/).test(key) ? key : undefined;
}

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  const isOnButton = event.target instanceof HTMLButtonElement;
  return (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]") !== null ||
    (isOnButton && PAD_KEYS[event.code]?.[1] === PAD.A)
  );
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {HTMLElement} screen Takes the focus when a key goes to the game.
 * @param {Record<string, (() => void) | undefined>} commands By a key's name in lower case.
 */
export function listenToKeyboard(controls, screen, commands) {
  /** @param {KeyboardEvent} event */
  function actionOf(event) {
    const { activity } = controls.scene;
    const typed = typedBy(event, activity === "initials");
    const padKey = PAD_KEYS[event.code];
    if (typed !== undefined) {
      return () => controls.press({ typed });
    }
    if (padKey !== undefined) {
      return () => controls.hold(event.code, ...padKey);
    }
    const endsDemo = activity === "demo" && event.key.length === 1;
    const endDemo = () => controls.press({ typed: " " });
    return commands[event.key.toLowerCase()] ?? (endsDemo ? endDemo : undefined);
  }

  addEventListener("keydown", (event) => {
    const action = isForBrowser(event) ? undefined : actionOf(event);
    if (action === undefined) {
      return;
    }
    event.preventDefault();
    screen.focus();
    // The shell repeats held arrows in its menus, but a replay relies on the keyboard for that.
    const seeks = controls.scene.activity === "replay" && /(Left|Right)$/.test(event.code);
    if (!event.repeat || seeks) {
      controls.release(event.code);
      action();
    }
  });
  addEventListener("keyup", (event) => controls.release(event.code));
}
