// Each seat's keys. They are known by their place, so W, A, S and D form a cross on every layout,
// and a hint names what is printed on the key in that place.
import { PAD } from "../contracts.js";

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
export function padKeyOf(code) {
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
export function learnKey(code, printed) {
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
