// The user's levels and campaigns. They are stored as twobit writes them, and listed for the shell.

/** @import { Reading } from "./contracts.js" */

const LEVEL = "level.";
const CAMPAIGN = "campaign.";
const BETWEEN_LEVELS = "\f";

// As in `levels.c`.
export const MAX_LEVELS = 100;
const MAX_CAMPAIGNS = 8;

export class Library {
  #machine;
  #store;
  #warn;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("./store.js").Store} store
   * @param {(text: string) => void} warn
   */
  constructor(machine, store, warn) {
    this.#machine = machine;
    this.#store = store;
    this.#warn = warn;
    this.list();
  }

  get levels() {
    return this.#entries(LEVEL);
  }

  get campaigns() {
    return this.#entries(CAMPAIGN);
  }

  /** Tells the shell of all that is stored. */
  list() {
    this.#machine.clearLevels();
    this.levels.forEach(({ name, text }) => this.#listLevel(name, text));
    for (const { name, text } of this.campaigns) {
      if (this.#machine.listCampaign(name)) {
        text.split(BETWEEN_LEVELS).forEach((level) => this.#listLevel(name, level));
      }
    }
  }

  /**
   * Levels of one name that differ are both kept, unless one is to replace the other. Returns why it
   * cannot be added, or "".
   * @param {Reading} level
   */
  addLevel(level, replacedKey = "") {
    const key = Library.keyOf(level);
    const others = this.levels.filter((other) => other.key !== replacedKey);
    const why = this.#add(key, level.text, others, MAX_LEVELS, "levels");
    if (why === "" && key !== replacedKey && this.#store.isStored(key)) {
      this.remove(replacedKey);
    }
    return why;
  }

  /**
   * Takes the place of a campaign of the same name. Returns why it cannot, or "".
   * @type {(name: string, levels: Reading[]) => string}
   */
  addCampaign(name, levels) {
    const text = levels.map((level) => level.text).join(BETWEEN_LEVELS);
    return this.#add(`${CAMPAIGN}${name}/`, text, this.campaigns, MAX_CAMPAIGNS, "campaigns");
  }

  /** @param {string} key */
  remove(key) {
    this.#store.remove(key);
    this.list();
  }

  /** @param {Reading} level */
  static keyOf({ name, checksum }) {
    return `${LEVEL}${name}/${checksum.toString(16)}`;
  }

  /** @type {(key: string, text: string, others: {key: string}[], max: number, what: string) => string} */
  #add(key, text, others, max, what) {
    if (others.filter((other) => other.key !== key).length >= max) {
      return `you have ${max} ${what}, which is the limit; delete one under "Your levels"`;
    }
    this.#store.write(key, text, false);
    this.list();
    return "";
  }

  /** @param {string} prefix */
  #entries(prefix) {
    return this.#store.keys(prefix).map((key) => ({
      key,
      name: key.slice(prefix.length, key.lastIndexOf("/")),
      text: this.#store.read(key) ?? "",
    }));
  }

  /** @type {(name: string, text: string) => void} */
  #listLevel(name, text) {
    const { fault } = this.#machine.readLevel(text, name);
    if (fault !== undefined || !this.#machine.listLevel()) {
      this.#warn(
        `The stored "${name}" is left out of the menus: ${fault ?? "there are too many levels"}.`,
      );
    }
  }
}
