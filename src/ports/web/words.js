// The screen's text as real text. Its lines lie unseen over their pictures on the canvas, where
// they serve a screen reader, a mouse and a finger alike.
import { element, setText } from "./elements.js";
import { PAD } from "./machine.js";

/**
 * @typedef {import("./machine.js").Line} Line
 * @typedef {import("./machine.js").Scene} Scene
 */

// As in `lettering.c`.
const WIDEST_LINE = 18;

/** What was read out when the lines appeared. */
let spokenPreamble = "";

/**
 * Spells out the two pictures of `text.h`.
 * @param {string} text
 */
function inWords(text) {
  return text.replaceAll("\x01", "Lives ").replaceAll("\x02", "Fruit ").replace("\t", ": ");
}

/** @param {Line} line */
const canChoose = ({ style }) => style === "button" || style === "choice";

/**
 * @param {number} button What it presses on its line.
 * @param {string} className
 */
function lineButton(button, className) {
  const made = Object.assign(document.createElement("button"), { className, tabIndex: -1 });
  made.value = String(button);
  return made;
}

/** @param {Line} line */
function makeRow(line) {
  const row = Object.assign(document.createElement("div"), { className: line.style });
  const tag = line.style === "heading" ? "h2" : "p";
  row.append(canChoose(line) ? lineButton(PAD.A, "whole") : document.createElement(tag));
  if (line.style === "choice") {
    row.append(lineButton(PAD.LEFT, "previous"));
  }
  return row;
}

/**
 * @param {Element} row
 * @param {Line} line
 * @param {boolean} isAtCursor
 */
function fillRow(row, line, isAtCursor) {
  const [whole, previous] = row.children;
  setText(whole, inWords(line.text));
  whole.setAttribute("aria-current", String(isAtCursor));
  if (previous instanceof HTMLElement) {
    const [label, value] = line.text.split("\t");
    const width = Math.min([...value].length, WIDEST_LINE - label.length - 1);
    previous.setAttribute("aria-label", `${label}: previous`);
    previous.style.setProperty("--value-width", String(width));
  }
}

// Rows are kept where they can be, so that a screen reader does not lose its place.
/** @param {Scene} scene */
function showLines({ lines, left, top, cursor }) {
  const list = element("lines");
  list.style.setProperty("--left", String(left));
  list.style.setProperty("--top", String(top));
  if (lines.map(({ style }) => style).join() !== [...list.children].map((r) => r.className).join()) {
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...lines.map(makeRow));
    if (hadFocus) {
      element("canvas").focus();
    }
  }
  lines.forEach((line, index) => fillRow(list.children[index], line, index === cursor));
}

// What cannot be chosen is read out once, and after that only the line at the cursor.
/** @param {Scene} scene */
function announce({ title, activity, lines, cursor, message }) {
  const fixed = lines.filter((line) => line.style === "heading" || line.style === "plain");
  const preamble = fixed.map((line) => line.text).join(". ") || (lines.length > 0 ? title : "");
  const current = (lines[cursor] ?? lines.find((line) => line.style === "initials"))?.text;
  const parts = [preamble === spokenPreamble ? "" : preamble, current ?? message];
  const speech = activity === "demo" ? [] : parts.filter((part) => part !== "");
  spokenPreamble = preamble;
  setText(element("speech"), speech.map(inWords).join(". "));
}

/**
 * @param {Scene} scene
 * @param {boolean} hasNewLines
 */
export function showWords(scene, hasNewLines) {
  const status = [scene.statusLeft, scene.statusRight].filter((text) => text !== "");
  element("status").setAttribute("aria-live", scene.activity === "play" ? "polite" : "off");
  setText(element("status"), inWords(status.join(", ")));
  setText(element("replay-status"), scene.replay);
  if (hasNewLines) {
    showLines(scene);
    announce(scene);
  }
}

/**
 * @param {import("./machine.js").Machine} machine
 * @param {import("./controls.js").Controls} controls
 */
export function listenToLines(machine, controls) {
  const list = element("lines");
  /** @param {Node} target */
  const lineOf = (target) => [...list.children].findIndex((row) => row.contains(target));
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) {
      const line = lineOf(target);
      controls.press({ button: Number(target.value), before: () => machine.pointAt(line) });
    }
  });
  // On the list of games the picture would not follow the cursor.
  list.addEventListener("pointermove", ({ target, pointerType }) => {
    const { isHome, cursor } = controls.scene;
    const hovers = pointerType === "mouse" && target instanceof HTMLButtonElement;
    if (hovers && !isHome && lineOf(target) !== cursor) {
      machine.pointAt(lineOf(target));
    }
  });
}
