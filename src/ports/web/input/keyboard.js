// The keyboard.
import { PAD } from "../contracts.js";
import { openDialog } from "../ui/dom.js";

// ## The keys
//
// Each seat's keys. They are known by their place, so W, A, S and D form a cross on every layout,
// and a hint names what is printed on the key in that place.

const BUTTONS = [PAD.UP, PAD.LEFT, PAD.DOWN, PAD.RIGHT, PAD.A, PAD.B];
const SEAT_KEYS = [
  ["KeyW", "KeyA", "KeyS", "KeyD", "Space", "KeyE"],
  ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Enter", "Slash"],
  ["KeyI", "KeyJ", "KeyK", "KeyL", "KeyU", "KeyO"],
  ["Numpad8", "Numpad4", "Numpad5", "Numpad6", "Numpad0", "Numpad9"],
];

/** @type {Record<string, string | undefined>} */
const ALIASES = {
  Numpad2: "Numpad5",
  NumpadEnter: "Enter",
  ...Object.fromEntries(
    [..."8456209"].map((digit) => [`Digit${digit}`, `Numpad${digit === "2" ? 5 : digit}`]),
  ),
};

/** @type {Map<string, string>} */
const labels = new Map(
  Object.entries({ ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→", Slash: "/" }),
);

/** @param {string} code */
function padKeyOf(code) {
  const own = ALIASES[code] ?? code;
  const seat = SEAT_KEYS.findIndex((keys) => keys.includes(own));
  return seat < 0 ? undefined : { seat, button: BUTTONS[SEAT_KEYS[seat].indexOf(own)] };
}

/** @type {(seat: number, buttons: number) => string[]} */
export const keysOf = (seat, buttons) =>
  SEAT_KEYS[seat]
    .filter((_, i) => buttons & BUTTONS[i])
    .map((code) => labels.get(code) ?? code.replace(/^(Key|Numpad)(?=.$)/, ""));

/** @type {(code: string, printed: string) => void} */
function learnKey(code, printed) {
  if (/^(Key.|Slash)$/.test(code) && printed.length === 1) {
    labels.set(code, printed.toUpperCase());
  }
}

/** Only some browsers tell the layout. In others, each key is learned when it is first pressed. */
export async function learnLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (
    navigator
  );
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  layout?.forEach((printed, code) => learnKey(code, printed));
}

// ## Listening
//
// Decides whom a key is for: the browser, a text field, a seat's pad, or a command.

// A key that was steering this recently is left over from play, and types nothing.
const LEFTOVER_FRAMES = 40;

/**
 * A command goes by what is printed on its key. On a layout without Latin letters, it has the place
 * that it has on an English one.
 * @param {KeyboardEvent} event
 */
export function commandNameOf({ key, code }) {
  const isForeign = /^([^ -~]+|Process)$/.test(key) && code.startsWith("Key");
  return key === "؟" ? "?" : (isForeign ? code.slice(3) : key).toLowerCase();
}

/**
 * Windows reports AltGr, which many layouts type "#" or "?" with, as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
export const isChord = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** @type {(scene: import("../contracts.js").Scene, key: {seat: number, button: number}) => boolean} */
const steers = ({ activity, people, buttons }, { seat, button }) =>
  activity === "playing" &&
  (button & buttons) !== 0 &&
  (people.includes(seat) || (people.length === 1 && seat !== 3));

/**
 * Whether the element with the focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isForFocused({ target, key }) {
  if (target instanceof HTMLInputElement && target.hasAttribute("data-text")) {
    const movesCursor = /^Arrow(Up|Down)$/.test(key) && target.closest(".initials") === null;
    return !movesCursor && key !== "Enter" && key !== "Escape";
  }
  if (target instanceof HTMLInputElement) {
    return /^(\d|Backspace|Delete)$/.test(key);
  }
  const isOwnButton = target instanceof HTMLButtonElement && target.matches(".own, :not(#lines *)");
  return isOwnButton && (key === "Enter" || key === " ");
}

/**
 * @param {import("./controls.js").Controls} controls
 * @param {() => void} focusGame
 * @param {Record<string, (() => void) | undefined>} commands By a key's name in lower case.
 */
export function listenToKeyboard(controls, focusGame, commands) {
  /** @type {Map<string, number>} When each key last steered. */
  const steered = new Map();

  /** @param {KeyboardEvent} event */
  function isLeftover({ code, repeat }) {
    if (!repeat && controls.frames - (steered.get(code) ?? 0) >= LEFTOVER_FRAMES) {
      steered.delete(code);
    }
    return controls.scene.activity === "typing" && steered.has(code);
  }

  /**
   * On some layouts a command's key is also a pad's. Then it is the pad's only while that steers.
   * @param {KeyboardEvent} event
   */
  function actionOf(event) {
    const name = commandNameOf(event);
    const padKey = padKeyOf(event.code);
    const isSteering = padKey !== undefined && steers(controls.scene, padKey);
    if (name === "?") {
      return commands[name];
    }
    if (padKey !== undefined && (isSteering || !(commands[name] || /^Digit/.test(event.code)))) {
      return () => {
        focusGame();
        // Enter is how a keyboard says that the initials are done.
        const isDone =
          event.target instanceof Element &&
          event.target.closest(".initials") &&
          event.key === "Enter";
        controls.hold(event.code, padKey.seat, isDone ? PAD.START : padKey.button);
      };
    }
    return commands[controls.scene.activity === "demo" && name.length === 1 ? "escape" : name];
  }

  addEventListener("keydown", (event) => {
    document.body.dataset.input = "keys";
    if (isChord(event) || openDialog() !== undefined) {
      return;
    }
    if (!event.shiftKey) {
      learnKey(event.code, event.key);
    }
    if (isLeftover(event)) {
      event.preventDefault();
      return;
    }
    const { activity } = controls.scene;
    const action = isForFocused(event) ? undefined : actionOf(event);
    if (action === undefined) {
      return;
    }
    event.preventDefault();
    if (activity === "playing") {
      steered.set(event.code, controls.frames);
    }
    // The shell repeats held arrows in its menus, but a replay relies on the keyboard for that.
    if (!event.repeat || (activity === "replaying" && /(Left|Right)$/.test(event.code))) {
      controls.release(event.code);
      action();
    }
  });
  addEventListener("keyup", (event) => controls.release(event.code));
}
