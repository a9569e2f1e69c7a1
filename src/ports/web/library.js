// The user's levels and campaigns: how they are stored, and listing them for the shell.
//
// The browser's storage has no locks, so a key is never given a second text. A change to a level is
// written under a new key, and only then is the one that was read removed. If two tabs change a
// level at once, both changes are kept, as two levels.
import { Draft } from "./editor/draft.js";

/**
 * @typedef {object} Entry A level or a campaign, as it was read.
 * @property {string} key
 * @property {string} stored The key's whole text.
 * @property {string} id Stays the same as a level changes. A campaign never changes.
 * @property {string} name
 * @property {boolean} isCampaign
 * @property {boolean} isNewer Whether a later twobit wrote it.
 * @property {string} text A level's, or a campaign's levels with `BETWEEN_LEVELS` between them.
 * @property {number} editedAt When the editor last changed it, or 0.
 */

const VERSION = 1;
const SIGNATURE = /^twobit (?:level|campaign) (\d+)\n/;
export const BETWEEN_LEVELS = "\f";
export const UNNAMED = "My level";

const DELETED = "deleted.";
export const MAX_DELETED = 20;

// Release 1.1 had no signatures, a name in each key, and one draft. They are read where they lie.
const OLD_DRAFT = "editor.draft";

// As in `levels.c`.
export const MAX_LISTED = 200;
export const MAX_CAMPAIGN_LEVELS = 100;

const chance = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16);

/**
 * Unfinished games know a campaign by this sum, so it may never change.
 * @param {string} text
 */
function checksum(text) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) {
    sum = Math.imul(sum ^ byte, 0x01000193);
  }
  return (sum >>> 0).toString(16);
}

/** @type {(key: string, stored: string) => Entry} */
function entryOf(key, stored) {
  const ownKey = key.replace(/^deleted\.\d+\./, "");
  const [signature = "", version = "0"] = SIGNATURE.exec(stored) ?? [];
  const body = stored.slice(signature.length);
  const common = { key, stored, isNewer: Number(version) > VERSION };
  if (ownKey.startsWith("campaign.")) {
    const parts = body.split(BETWEEN_LEVELS);
    const name = signature ? `${parts.shift()}` : ownKey.slice("campaign.".length, -1);
    const text = parts.join(BETWEEN_LEVELS);
    return { ...common, isCampaign: true, id: checksum(text), name, text, editedAt: 0 };
  }
  const [, id = checksum(ownKey), time = 0] = /^level\.(\w+)(?:\.(\d+)\.\w+)?$/.exec(ownKey) ?? [];
  const name = /^name = (.+)/m.exec(body)?.[1] ?? UNNAMED;
  return { ...common, isCampaign: false, id, name, text: body, editedAt: Number(time) };
}

/** @type {(name: string, others: Entry[]) => string} */
export function freeName(name, others) {
  let free = name;
  for (let number = 2; others.some((other) => other.name === free); number++) {
    free = `${name} ${number}`;
  }
  return free;
}

/** It has a "change" event, for what another tab does. */
export class Library extends EventTarget {
  #machine;
  #store;
  #warn;
  /** @type {Map<string, string>} Each key that lacks room, and the one it will replace. */
  #unsaved = new Map();
  /** @type {Set<string> | undefined} The keys of those in the menus, until something changes. */
  #listed;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("./store.js").Store} store
   * @param {(text: string) => void} warn
   */
  constructor(machine, store, warn) {
    super();
    this.#machine = machine;
    this.#store = store;
    this.#warn = warn;
    addEventListener("storage", ({ key, newValue }) => {
      const ownKey = key?.slice("twobit.".length) ?? "";
      if (this.#unsaved.has(ownKey) && newValue === store.read(ownKey)) {
        this.#write(ownKey, `${newValue}`, ownKey); // another tab found room for the same
      }
      if (key === null || /^twobit\.(level|campaign|editor|deleted)\./.test(key)) {
        this.#listed = undefined;
        this.dispatchEvent(new Event("change"));
      }
    });
    document.addEventListener("visibilitychange", () => this.#saveAgain());
    addEventListener("beforeunload", (event) => {
      this.#saveAgain();
      if (this.levels.some(({ key, editedAt }) => editedAt > 0 && this.#unsaved.has(key))) {
        event.preventDefault(); // the browser asks before it lets the work go
      }
    });
    this.list();
  }

  // ## Reading
  /** @param {string} key Whether it is one for `merge`. */
  static owns(key) {
    return /^(level|campaign)\./.test(key) || key === OLD_DRAFT;
  }

  get levels() {
    return this.#byName([...this.#entries(OLD_DRAFT), ...this.#entries("level.")]);
  }

  get campaigns() {
    return this.#byName(this.#entries("campaign."));
  }

  /** The latest first. */
  get deleted() {
    return this.#entries(DELETED).reverse();
  }

  get lastEdited() {
    return this.levels
      .filter(({ key, editedAt }) => editedAt > 0 || key === OLD_DRAFT)
      .sort((a, b) => a.editedAt - b.editedAt)
      .at(-1);
  }

  /**
   * The level as it stands now, unless it has been deleted.
   * @param {Entry} level
   */
  current(level) {
    const later = this.levels.filter(
      ({ id, editedAt }) => id === level.id && editedAt >= level.editedAt,
    );
    return later.find(({ key }) => key === level.key) ?? later.at(-1);
  }

  /** @param {Entry} entry Whether it will outlast the page. */
  isSaved({ key, stored }) {
    return !this.#unsaved.has(key) && this.#store.read(key) === stored;
  }

  /** Tells the shell what there is, if that has changed. Returns the keys that its menus hold. */
  list() {
    if (this.#listed === undefined) {
      const [draft] = this.#entries(OLD_DRAFT);
      if (draft !== undefined && this.#isNeedless(draft)) {
        this.#remove(OLD_DRAFT);
      }
      const campaigns = new Map(this.campaigns.map((campaign) => [campaign.id, campaign]));
      const listed = [...this.levels, ...campaigns.values()].filter((entry) => this.#list(entry));
      this.#machine.finishListing();
      this.#listed = new Set(listed.map(({ key }) => key));
    }
    return this.#listed;
  }

  // ## Changing
  //
  // Whatever is added or changed is kept until the page closes, even if it cannot be saved.

  /** @param {string} text Returns its entry, which may be one that was there already. */
  addLevel(text) {
    return this.#add(entryOf(`level.${checksum(text)}`, `twobit level ${VERSION}\n${text}`));
  }

  /** @type {(name: string, levels: string[]) => Entry} */
  addCampaign(name, levels) {
    const ownName = freeName(name.replace(/\p{Cc}/gu, " "), this.campaigns);
    const stored = `twobit campaign ${VERSION}\n${[ownName, ...levels].join(BETWEEN_LEVELS)}`;
    return this.#add(entryOf(`campaign.${checksum(levels.join(BETWEEN_LEVELS))}`, stored));
  }

  /**
   * Changes a level, or with none makes one. If what was read is no longer the level's only text,
   * this becomes a level of its own.
   * @type {(read: Entry | undefined, text: string) => Entry}
   */
  edit(read, text) {
    const kin = this.levels.filter(({ id }) => id === read?.id);
    const old = kin.find(({ key, stored }) => key === read?.key && stored === read.stored);
    const id = old !== undefined && kin.length === 1 ? old.id : chance();
    const key = `level.${id}.${Math.max(Date.now(), (old?.editedAt ?? 0) + 1)}.${chance()}`;
    return this.#write(key, `twobit level ${VERSION}\n${text}`, old?.key);
  }

  /**
   * Takes in a key of an export, unless its level or campaign is here already.
   * @type {(key: string, stored: string) => "known" | "saved" | "unsaved"}
   */
  merge(key, stored) {
    const entry = entryOf(key, stored);
    if (this.#keepTwin(entry) !== undefined || this.#isNeedless(entry)) {
      return "known";
    }
    const added =
      entry.isCampaign && !entry.isNewer
        ? this.addCampaign(entry.name, entry.text.split(BETWEEN_LEVELS))
        : this.#add(entry);
    return this.isSaved(added) ? "saved" : "unsaved";
  }

  /** @param {Entry} entry It is removed first, so that this works when storage is full. */
  delete({ key, stored }) {
    this.#remove(key);
    this.#write(`${DELETED}${Date.now()}.${key}`, stored);
    this.erase(this.deleted.slice(MAX_DELETED));
  }

  /** @param {Entry} deleted */
  restore({ key, stored }) {
    this.#add(entryOf(key.replace(/^deleted\.\d+\./, ""), stored), key);
  }

  /** @param {Entry[]} deleted They go for good, which may make room for what is not saved. */
  erase(deleted) {
    deleted.forEach(({ key }) => this.#remove(key));
    this.#saveAgain();
  }

  // ## Keys
  /** @param {string} prefix */
  #entries(prefix) {
    const replaced = new Set(this.#unsaved.values());
    return this.#store.keys(prefix).flatMap((key) => {
      const stored = this.#store.read(key);
      return stored === null || replaced.has(key) ? [] : [entryOf(key, stored)];
    });
  }

  /** @param {Entry[]} entries Those of a newer twobit are left out, and left alone. */
  #byName(entries) {
    if (entries.some(({ isNewer }) => isNewer)) {
      this.#warn("Some of your levels are from a newer twobit. They are left as they are.");
    }
    return entries
      .filter(({ isNewer }) => !isNewer)
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  /**
   * Finds what has the same text. If an unsaved change was to replace that, it now stays.
   * @param {Entry} entry
   */
  #keepTwin({ isCampaign, text }) {
    for (const [key, replaced] of this.#unsaved) {
      if (entryOf(replaced, this.#store.read(replaced) ?? "").text === text) {
        this.#unsaved.set(key, "");
      }
    }
    const prefixes = isCampaign ? ["campaign."] : ["level.", OLD_DRAFT];
    return prefixes.flatMap((prefix) => this.#entries(prefix)).find((own) => own.text === text);
  }

  /** @param {Entry} entry Whether it is an old draft that was never touched, or was saved whole. */
  #isNeedless({ key, text }) {
    if (key !== OLD_DRAFT) {
      return false;
    }
    const { text: saved, warnings = [] } = this.#machine.readLevel(text, UNNAMED);
    const hasLoneExit = warnings.some((warning) => warning.text.includes("has no warp"));
    const isSaved = this.#entries("level.").some((own) => own.text === saved);
    return text === new Draft().text || (isSaved && !hasLoneExit);
  }

  /** @type {(entry: Entry, oldKey?: string) => Entry} */
  #add(entry, oldKey) {
    const twin = this.#keepTwin(entry);
    if (twin === undefined) {
      const isTaken = this.#store.read(entry.key) !== null;
      const spare = entry.isCampaign ? `campaign.${entry.name} ${chance()}/` : `level.${chance()}`;
      return this.#write(isTaken ? spare : entry.key, entry.stored, oldKey);
    }
    if (this.isSaved(twin)) {
      this.#remove(oldKey);
    }
    return twin;
  }

  /** @type {(key: string, stored: string, oldKey?: string) => Entry} */
  #write(key, stored, oldKey = "") {
    let replaced = oldKey;
    if (this.#unsaved.has(oldKey)) {
      replaced = this.#unsaved.get(oldKey) ?? "";
      this.#unsaved.delete(oldKey);
      if (oldKey !== key) {
        this.#store.remove(oldKey);
      }
    }
    if (this.#store.write(key, stored)) {
      this.#remove(replaced);
    } else {
      this.#unsaved.set(key, replaced);
    }
    this.#listed = undefined;
    return entryOf(key, stored);
  }

  #remove(key = "") {
    [this.#unsaved.get(key), key].forEach((gone) => gone && this.#store.remove(gone));
    this.#unsaved.delete(key);
    this.#listed = undefined;
  }

  #saveAgain() {
    [...this.#unsaved.keys()].forEach((key) => this.#write(key, this.#store.read(key) ?? "", key));
  }

  /** @param {Entry} entry Returns whether the menus now have it. */
  #list({ isCampaign, id, name, text }) {
    if (!isCampaign) {
      return this.#machine.listLevel(text, UNNAMED, "");
    }
    const taken = text.split(BETWEEN_LEVELS).map((one) => this.#machine.listLevel(one, name, id));
    if (taken.includes(true) && taken.includes(false)) {
      this.#warn(`Not all the levels of "${name}" can be read. The rest can be played.`);
    }
    return taken.includes(true);
  }
}
