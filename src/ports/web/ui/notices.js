// Warnings and refusals. They may quote a file, so they are only ever set as text.
import { element } from "./dom.js";

const MOST_NOTICES = 3;

/** @type {Set<string>} */
const warnings = new Set();

/** @param {string} text Like "Cannot save scores: the storage is full". */
const causeOf = (text) => text.slice(text.indexOf(":") + 1);

/** @param {string} text A cause that is on show already is not spelt out again. */
export function showNotice(text) {
  const list = element("notice-list");
  const notice = document.createElement("p");
  const twin = [...list.children].find((other) => causeOf(other.textContent ?? "") === causeOf(text));
  const [problem] = text.split(":");
  const shown = twin?.textContent ?? text;
  notice.textContent = shown.includes(problem) ? shown : `${problem}. ${shown}`;
  const others = [...list.children].filter((other) => other !== twin);
  list.replaceChildren(...others.slice(1 - MOST_NOTICES), notice);
}

/** @param {string} text */
export function warnOnce(text) {
  if (!warnings.has(text)) {
    warnings.add(text);
    showNotice(text);
  }
}

export function clearNotices() {
  element("notice-list").replaceChildren();
}
