// All that is stored, as one file that can be merged back in. Merging never takes anything away,
// and merging the same file twice changes nothing.

import { Library } from "./library.js";

const FORMAT = "twobit export";
const VERSION = 1;
export const ARCHIVE_LIMIT = 16 * 1024 * 1024;

const KNOWN_KEY =
  /^(scores|setting|replay|suspended|level|campaign|editor|damaged-\d+)\.[^]{1,300}$/;

/** @param {import("./store.js").Store} store */
export function writeArchive(store) {
  const keys = store.keys("").filter((key) => KNOWN_KEY.test(key));
  const entries = Object.fromEntries(keys.map((key) => [key, store.read(key)]));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, entries }, null, 1)}\n`;
}

/**
 * @param {string} text
 * @returns {[string, string][]}
 */
function readArchive(text) {
  let archive;
  try {
    archive = JSON.parse(text);
  } catch {
    throw new Error("it is damaged or cut short");
  }
  if (archive?.format !== FORMAT) {
    throw new Error("it is not an export of twobit's");
  }
  if (archive.version > VERSION) {
    throw new Error("a newer twobit wrote it");
  }
  const entries = Object.entries(archive.entries ?? {});
  if (
    archive.version !== VERSION ||
    !entries.every(([key, value]) => KNOWN_KEY.test(key) && typeof value === "string")
  ) {
    throw new Error("it is damaged");
  }
  return entries;
}

/**
 * Returns how many entries were new, and how many of those could not be stored. Throws the reason if
 * the text is no archive.
 * @param {import("./main.js").Page} page
 * @param {string} text
 */
export function mergeArchive({ machine, library }, text) {
  // Replays go last, since they matter least if room runs out.
  /** @param {[string, string]} entry */
  const isReplay = ([key]) => Number(key.startsWith("replay."));
  const entries = readArchive(text).sort((a, b) => isReplay(a) - isReplay(b));
  machine.close();
  const news = entries
    .map(([key, value]) => (Library.owns(key) ? library : machine).merge(key, value))
    .filter((result) => result !== "known");
  library.list();
  machine.reopen();
  return { added: news.length, unstored: news.filter((result) => result === "unsaved").length };
}
