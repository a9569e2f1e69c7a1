// Texts under keys, in localStorage. What the browser refuses to keep is remembered, so that the game
// goes on as usual.

const KEY_PREFIX = "twobit.";

// Browsers hold at least some 2.6 million characters for a site. The rest is kept for scores.
const ROOM_FOR_DISPENSABLE = 2_000_000;

const BLOCKED =
  "This browser blocks storage. You can play, but scores and settings last only until you leave.";
const FULL =
  "This browser's storage is full. New scores and settings last only until you leave the page.";
const NO_ROOM = "There is no room to store this replay. You can still download it.";

export class Store {
  /** @type {Map<string, string>} */
  #written = new Map();
  /** @type {Storage | null} */
  #storage = null;
  #warn;

  /**
   * @param {() => Storage | null} open Merely asking for blocked storage throws.
   * @param {(text: string) => void} warn
   */
  constructor(open, warn) {
    this.#warn = warn;
    try {
      this.#storage = open();
    } catch {
      // It stays null.
    }
    if (this.#storage === null) {
      warn(BLOCKED);
    }
  }

  /** @param {string} key */
  read(key) {
    return this.#written.get(key) ?? this.#storage?.getItem(KEY_PREFIX + key) ?? null;
  }

  /** @param {string} key */
  isStored(key) {
    return this.#storage?.getItem(KEY_PREFIX + key) === this.read(key);
  }

  /** @param {string} prefix */
  keys(prefix) {
    const stored = Object.keys(this.#storage ?? {})
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => key.slice(KEY_PREFIX.length));
    const all = new Set([...stored, ...this.#written.keys()]);
    return [...all].filter((key) => key.startsWith(prefix)).sort();
  }

  /**
   * Returns whether the text will outlast the page.
   * @param {string} key
   * @param {string} text
   * @param {boolean} isDispensable
   */
  write(key, text, isDispensable) {
    this.#written.set(key, text);
    const mayStore = !isDispensable || this.#size() <= ROOM_FOR_DISPENSABLE;
    const isStored = mayStore && this.#tryToStore(key, text);
    if (isStored) {
      this.#written.delete(key); // another tab may change it
    } else if (this.#storage !== null) {
      this.#warn(isDispensable ? NO_ROOM : FULL);
    }
    return isStored;
  }

  /** @param {string} key */
  remove(key) {
    this.#written.delete(key);
    this.#storage?.removeItem(KEY_PREFIX + key);
  }

  /**
   * Moves a text to a key that nothing reads, and returns whether there was room to.
   * @param {string} key
   */
  setAside(key) {
    let number = 1;
    while (this.read(`damaged-${number}.${key}`) !== null) {
      number++;
    }
    const isCopied = this.#tryToStore(`damaged-${number}.${key}`, this.read(key) ?? "");
    if (isCopied) {
      this.remove(key);
    }
    return isCopied;
  }

  #size() {
    return this.keys("").reduce((sum, key) => sum + key.length + (this.read(key)?.length ?? 0), 0);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #tryToStore(key, text) {
    try {
      this.#storage?.setItem(KEY_PREFIX + key, text);
      return this.#storage !== null;
    } catch {
      return false;
    }
  }
}
