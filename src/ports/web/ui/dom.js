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

/** @param {string} text A screen reader says "black star" of a star, or nothing. */
export const starsInWords = (text) =>
  text.replace(/[★☆]+/g, (stars) =>
    stars.length > 1
      ? `${stars.replaceAll("☆", "").length} of ${stars.length} stars`
      : `Star ${stars === "★" ? "earned" : "missed"}:`,
  );

/** @type {(target: Element, text: string) => void} */
export function setStarredText(target, text) {
  /** @type {(part: string, i: number) => Node | string} */
  const nodeOf = (part, i) =>
    i % 2 === 0 ? part : make("span", { role: "img", "aria-label": starsInWords(part) }, part);
  if (target.textContent !== text) {
    target.replaceChildren(...text.split(/([★☆]+)/).map(nodeOf).filter(Boolean));
  }
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const coarsePointer = matchMedia("(pointer: coarse)");

/**
 * Makes an element. Its children may be any text: they never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @type {(target: Element, attributes: Record<string, string | number | boolean>) => void} */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== `${value}`) {
      target.setAttribute(name, `${value}`);
    }
  }
}

/**
 * Gives an element these children. Those that it has already are left alone, and so keep the focus.
 * @type {(parent: Element, children: Element[]) => void}
 */
export function setChildren(parent, children) {
  [...parent.children].filter((old) => !children.includes(old)).forEach((old) => old.remove());
  children.forEach((child, i) => {
    if (parent.children[i] !== child) {
      parent.insertBefore(child, parent.children[i] ?? null);
    }
  });
}

/** @param {string} name One of the symbols in `index.html`. */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @type {(id: string, act: () => void) => void} */
export const onClick = (id, act) => element(id).addEventListener("click", () => act());

/** The dialog that has the input, if one does. */
export const openDialog = () =>
  [...document.querySelectorAll("dialog")].findLast(({ open }) => open);

/** @param {string} text For a screen reader. */
export const say = (text) => setText(element("speech"), starsInWords(text));

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} note The shell parts a note's items by a tab or by several spaces. */
export const dotted = (note) => note.replace(/\n| {2,}/g, " · ");
