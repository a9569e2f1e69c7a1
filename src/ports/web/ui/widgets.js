// One widget for each kind of line in the shell's menus. A widget is made once and then updated, so
// it keeps its place and the focus while its value changes.
import { drawStill } from "../draw/painter.js";
import { clamp } from "../draw/pen.js";
import {
  capitalized,
  coarsePointer,
  icon,
  make,
  setAttributes,
  setChildren,
  setStarredText,
  setText,
} from "./dom.js";
import { shareText } from "./share.js";

/** @import { Choice, Line, Scene } from "../contracts.js" */

/**
 * @typedef {object} Place Where a widget stands.
 * @property {import("../machine.js").Machine} machine
 * @property {number} index Its line's, which may change.
 * @property {() => number} frames How many have run.
 *
 * @typedef {object} Widget
 * @property {HTMLElement} root
 * @property {(line: Line, scene: Scene) => void} update
 * @property {() => HTMLElement} [focusTarget] Unless it takes no cursor.
 */

const MAX_SEGMENTS = 6;
const MAX_SEGMENT_LETTERS = 31;
const MAX_CARDS_IN_GRID = 8;
const CARD_PICTURE = { width: 168, height: 126 };

// After this many frames, a digit begins a new number.
const FRAMES_TO_END_NUMBER = 60;

/** @param {Line} line */
export function partsOf(line) {
  const [label, value = ""] = line.text.split("\n");
  return { label, value };
}

/** @param {Line} line */
const choiceOf = (line) => /** @type {Choice} */ (line.choice);

/** A label and a value, side by side or as a card's caption. */
function caption() {
  const parts = [make("span", { class: "label" }), make("span", { class: "value" })];
  /** @param {Line} line */
  function update(line) {
    const { label, value } = partsOf(line);
    setStarredText(parts[0], label);
    setStarredText(parts[1], value);
  }
  return { parts: [parts[0], " ", parts[1]], update };
}

/** @param {Place} place */
function cardPicture(place) {
  const canvas = make("canvas", { "aria-hidden": true, width: 0, height: 0 });
  let shown = 0;
  /** @type {(id: number, value: number) => void} */
  function update(id, value) {
    const picture = id === shown ? null : place.machine.cardPicture(place.index, value);
    shown = id;
    if (picture !== null) {
      drawStill(canvas, picture, CARD_PICTURE.width, CARD_PICTURE.height);
    }
  }
  return { root: make("span", { class: "picture" }, canvas), update };
}

// ## Lines that only say something
/** @type {(tag: "h2" | "p", attributes?: Record<string, string>) => () => Widget} */
const words = (tag, attributes = {}) => () => {
  const { parts, update } = caption();
  return { root: make(tag, attributes, ...parts), update };
};

/** @returns {Widget} */
function locked() {
  const { parts, update } = caption();
  const lock = make(
    "span",
    { class: "picture", role: "img", "aria-label": "Locked:" },
    icon("lock"),
  );
  return { root: make("button", { class: "card", disabled: "" }, lock, ...parts), update };
}

/** @returns {Widget} */
function link() {
  const text = make("span");
  const canvas = make("canvas", { role: "img", "aria-label": "The link as a QR code" });
  const button = make("button", { class: "own" }, icon("share"), "Invite");
  button.addEventListener("click", () => shareText(text.textContent ?? "", ""));
  return {
    root: make("div", { class: "invitation" }, canvas, make("p", { class: "share" }, text, button)),
    update({ text: address, qrCode = [] }) {
      if (address !== text.textContent) {
        setText(text, address);
        canvas.width = canvas.height = qrCode.length;
        const dots = qrCode.flat().flatMap((isDark) => [...Array(3).fill(isDark ? 0 : 255), 255]);
        const image = new ImageData(new Uint8ClampedArray(dots), qrCode.length);
        canvas.getContext("2d")?.putImageData(image, 0, 0);
      }
    },
  };
}

// ## Buttons
/** @type {(place: Place) => Widget} */
function button(place) {
  const { parts, update } = caption();
  const root = make("button", {}, ...parts);
  root.addEventListener("click", () => place.machine.choose(place.index));
  return { root, update, focusTarget: () => root };
}

/** @type {(place: Place) => Widget} */
function card(place) {
  const plain = button(place);
  const picture = cardPicture(place);
  plain.root.classList.add("card");
  plain.root.prepend(picture.root);
  return {
    ...plain,
    update(line, scene) {
      plain.update(line, scene);
      picture.update(line.pictures[0], 0);
    },
  };
}

// ## Choices
/** @type {(place: Place, value: number, hasPicture: boolean) => {root: HTMLElement, update: (line: Line) => void}} */
function radio(place, value, hasPicture) {
  const name = make("span", { class: "label" });
  const picture = hasPicture ? cardPicture(place) : undefined;
  const root = make(
    "button",
    { role: "radio", class: hasPicture ? "card" : "" },
    picture?.root ?? "",
    name,
  );
  root.addEventListener("click", () => place.machine.setChoice(place.index, value));
  return {
    root,
    update(line) {
      const choice = choiceOf(line);
      setText(name, capitalized(choice.names[value - choice.min]));
      setAttributes(root, {
        "aria-checked": value === choice.value,
        tabindex: value === choice.value ? 0 : -1,
      });
      picture?.update(line.pictures[value - choice.min], value);
    },
  };
}

/** @type {(hasPictures: boolean) => (place: Place) => Widget} */
const radioGroup = (hasPictures) => (place) => {
  const label = make("span", { class: "label", "aria-hidden": true });
  const group = make("div", { role: "radiogroup" });
  /** @type {ReturnType<typeof radio>[]} By value. */
  const radios = [];
  /** @type {HTMLElement} */
  let checked = group;
  return {
    root: make("div", { class: hasPictures ? "gallery" : "row" }, label, group),
    focusTarget: () => checked,
    update(line) {
      const { min, names, value } = choiceOf(line);
      const shown = names.map((_, i) => (radios[min + i] ??= radio(place, min + i, hasPictures)));
      shown.forEach((one) => one.update(line));
      checked = (radios[value] ?? shown[0]).root;
      setText(label, partsOf(line).label);
      const layout = !hasPictures
        ? "segments"
        : names.length > MAX_CARDS_IN_GRID
          ? "strip"
          : "cards";
      setAttributes(group, {
        "aria-label": partsOf(line).label,
        class: layout,
        "data-count": names.length,
      });
      setChildren(
        group,
        shown.map(({ root }) => root),
      );
    },
  };
};

/** @type {(place: Place) => Widget} */
function stepper(place) {
  const label = make("span", { class: "label", "aria-hidden": true });
  const input = make("input", { role: "spinbutton", inputmode: "numeric", autocomplete: "off" });
  const [less, more] = ["less", "more"].map((name) => make("button", { tabindex: -1 }, icon(name)));
  let choice = { min: 0, max: 0, value: 0 };
  let name = "";
  let lastTyped = -Infinity;
  const isTyping = () => place.frames() - lastTyped < FRAMES_TO_END_NUMBER;

  /** @param {number} value */
  const limited = (value) => clamp(value, choice.min, choice.max);
  /** @param {number} value */
  const set = (value) => place.machine.setChoice(place.index, limited(value));
  /** @param {number} by */
  function step(by) {
    lastTyped = -Infinity;
    set((place.machine.describe().lines[place.index]?.choice?.value ?? 0) + by);
  }
  less.addEventListener("click", () => step(-1));
  more.addEventListener("click", () => step(1));
  input.addEventListener("beforeinput", ({ inputType }) => {
    if (!isTyping()) {
      input.value = inputType.startsWith("delete") ? `${choice.value}` : "";
    }
  });
  input.addEventListener("input", () => {
    lastTyped = place.frames();
    const digits = input.value.replace(/\D/g, "");
    input.value = Number(digits) > choice.max ? `${choice.max}` : digits;
    set(Number(digits));
  });
  input.addEventListener("blur", () => (input.value = name));
  return {
    root: make(
      "div",
      { class: "row" },
      label,
      make("div", { class: "stepper" }, less, input, more),
    ),
    focusTarget: () => (coarsePointer.matches ? more : input),
    update(line) {
      const parts = partsOf(line);
      const { min, max, value, isNumber } = (choice = choiceOf(line));
      name = capitalized(parts.value);
      setText(label, parts.label);
      input.style.setProperty("--letters", `${name.length}`);
      input.readOnly = !isNumber || min === max;
      // The first digit of a number may be less than the least, and has to stay for the second.
      const isBegun = isTyping() && document.activeElement === input;
      input.value = isBegun && limited(Number(input.value)) === value ? input.value : name;
      setAttributes(input, {
        "aria-label": parts.label,
        "aria-valuemin": min,
        "aria-valuemax": max,
        "aria-valuenow": value,
        "aria-valuetext": name,
      });
      setAttributes(less, { "aria-label": `${parts.label}: less`, "aria-disabled": value <= min });
      setAttributes(more, { "aria-label": `${parts.label}: more`, "aria-disabled": value >= max });
    },
  };
}

// ## Text
/**
 * Gives what is typed to the shell, and shows what the shell has made of it.
 * @param {Place} place
 * @param {(line: Line) => string} shown
 * @param {(text: string) => string} spell
 */
function textInput(place, shown, spell = (text) => text) {
  const input = make("input", { autocomplete: "off", spellcheck: false, "data-text": "" });
  /** @param {Event} event */
  function take(event) {
    place.machine.setText(place.index, spell(input.value));
    const stored = shown(place.machine.describe().lines[place.index]);
    if (stored !== input.value && !(event instanceof InputEvent && event.isComposing)) {
      const caret = Math.max(stored.length - input.value.length + (input.selectionEnd ?? 0), 0);
      input.value = stored;
      input.setSelectionRange(caret, caret);
    }
  }
  input.addEventListener("input", take);
  input.addEventListener("compositionend", take);
  return input;
}

/** @type {(place: Place) => Widget} */
function field(place) {
  const label = make("span", { class: "label" });
  const input = textInput(place, (line) => partsOf(line).value);
  return {
    root: make("label", { class: "row" }, label, input),
    focusTarget: () => input,
    update(line) {
      const parts = partsOf(line);
      setText(label, parts.label);
      if (input.value !== parts.value) {
        input.value = parts.value;
      }
    },
  };
}

/** @param {string} text Initials have only the letters that a cartridge can show: Å becomes A. */
function withoutAccents(text) {
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  // Æ is no A to a collator, but it sorts between A and B.
  return text.replace(/\p{Script=Latin}/gu, (typed) => letters.findLast((one) => compare(one, typed) <= 0) ?? "");
}

/** @type {(place: Place) => Widget} */
function initials(place) {
  let known = "";
  // The dashes that fill them up would leave no room to type.
  const input = textInput(
    place,
    ({ text }) => (known = text).replace(/-+$/, "").padEnd(input.value.lastIndexOf("-") + 1, "-"),
    withoutAccents,
  );
  const save = make("button", { class: "primary" }, "Save");
  setAttributes(input, {
    "aria-label": "Your initials",
    placeholder: "A–Z",
    maxlength: 3,
    autocapitalize: "characters",
  });
  input.addEventListener("focus", () => input.select());
  // The first letter replaces the old three, wherever a click has put the caret.
  input.addEventListener("beforeinput", ({ data }) => data && input.select(), { once: true });
  save.addEventListener("click", () => place.machine.choose(place.index));
  let caret = 0;
  return {
    root: make("div", { class: "initials" }, input, save),
    focusTarget: () => (coarsePointer.matches ? save : input),
    update({ text }, scene) {
      const hasMoved = caret !== scene.caret && input.selectionStart !== input.selectionEnd;
      const isDialled = known !== "" && (text !== known || hasMoved);
      if (text !== known) {
        input.value = known = text;
      }
      if (isDialled) {
        input.setSelectionRange(scene.caret, scene.caret + 1);
      }
      caret = scene.caret;
    },
  };
}

export const WIDGETS = {
  heading: words("h2"),
  plain: words("p"),
  warning: words("p", { class: "warning", role: "alert" }),
  link,
  share: () => ({ root: make("p", { hidden: "" }), update() {} }), // the Share button has it
  locked,
  button,
  card,
  gallery: radioGroup(true),
  segments: radioGroup(false),
  stepper,
  field,
  initials,
};

/**
 * @param {Line} line
 * @returns {keyof WIDGETS}
 */
export function kindOf({ style, choice, pictures }) {
  const hasPicture = pictures.some((id) => id !== 0);
  if (style !== "choice") {
    return style === "button" && hasPicture ? "card" : style;
  }
  const names = choice?.names ?? [];
  const areFew =
    names.length > 1 &&
    names.length <= MAX_SEGMENTS &&
    names.join("").length <= MAX_SEGMENT_LETTERS;
  return hasPicture ? "gallery" : areFew ? "segments" : "stepper";
}
