// Texts under keys, in localStorage. What the browser refuses to keep is remembered, so that the game
// goes on as usual.

const KEY_PREFIX = "twobit.";

// Browsers hold at least some 2.6 million characters for a site. Replays may fill this many, and
// the rest is kept for what matters more.
const ROOM_FOR_REPLAYS = 2_000_000;

const BLOCKED =
  "This browser blocks storage. You can play, but scores and settings last only until you leave.";
const FULL =
  "This browser's storage is full. New scores and settings last only until you leave the page.";

export class Store {
  /** @type {Map<string, string>} */
  #written = new Map();
  /** @type {Storage | null} */
  #storage = null;
  #warn;
  /** @type {Map<string, number>} How often the texts of each kind have changed. */
  #changes = new Map();
  #hasWorkToKeep = false;
  #hasAskedToPersist = false;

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

  /** @param {string} prefix */
  keys(prefix) {
    const stored = Object.keys(this.#storage ?? {})
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => key.slice(KEY_PREFIX.length));
    const all = new Set([...stored, ...this.#written.keys()]);
    return [...all].filter((key) => key.startsWith(prefix)).sort();
  }

  /**
   * Returns whether the text will outlast the page, and warns if not.
   * @type {(key: string, text: string) => boolean}
   */
  write(key, text) {
    const answer = this.tryToWrite(key, text);
    if (answer === "full") {
      this.#warn(FULL);
    }
    return answer === "stored";
  }

  /** @type {(key: string, text: string) => "stored" | "full" | "blocked"} */
  tryToWrite(key, text) {
    this.noteChange(key);
    const mayStore =
      !key.startsWith("replay.") || this.#sizeWithout(key) + text.length <= ROOM_FOR_REPLAYS;
    if (mayStore && this.#tryToStore(key, text)) {
      this.#written.delete(key); // another tab may change it
      this.#hasWorkToKeep ||= /^(scores|suspended|level|campaign)\./.test(key);
      return "stored";
    }
    this.#written.set(key, text);
    return this.#storage === null ? "blocked" : "full";
  }

  /** @param {string} prefix Like "scores.". The number changes when any of its texts does. */
  stamp(prefix) {
    return (this.#changes.get(prefix) ?? 0) + (this.#changes.get("") ?? 0);
  }

  /** @param {string} key Here or in another tab. Without one, any text may have changed. */
  noteChange(key = "") {
    const prefix = /^\w+\./.exec(key.replace(/^twobit\./, ""))?.[0] ?? "";
    this.#changes.set(prefix, (this.#changes.get(prefix) ?? 0) + 1);
  }

  /** For work that is kept elsewhere, and that only something stored here can claim. */
  noteWorkToKeep() {
    this.#hasWorkToKeep = true;
  }

  /** Or else the browser may erase it all when the disk runs low. Some browsers ask the player. */
  askToPersist() {
    if (this.#hasWorkToKeep && !this.#hasAskedToPersist) {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist().catch(() => {}); // there is none without HTTPS
    }
  }

  /** @param {string} key */
  remove(key) {
    this.noteChange(key);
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

  /** @param {string} key */
  #sizeWithout(key) {
    return Object.entries(this.#storage ?? {})
      .filter(([other]) => other.startsWith(KEY_PREFIX) && other !== KEY_PREFIX + key)
      .reduce((sum, [other, text]) => sum + other.length + text.length, 0);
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
