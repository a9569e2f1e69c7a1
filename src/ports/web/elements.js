// The few things that every part of the page does to its document.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function elementOf(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new TypeError(`the page has no ${kind.name} "${id}"`);
  }
  return found;
}

/** @param {string} id */
export const element = (id) => elementOf(id, HTMLElement);

/**
 * A screen reader repeats a text that is set anew, even to the same words.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}
