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
export function mergeArchive({ machine, store, library }, text) {
  /** @param {[string, string]} entry */
  function isNews([key, value]) {
    const own = store.read(key);
    return (
      own === null ||
      (key.startsWith("scores.") && machine.scoresWeight(value) > machine.scoresWeight(own))
    );
  }
  /** @param {string} key */
  const isReplay = (key) => key.startsWith("replay.");
  const entries = readArchive(text);
  const levels = entries
    .filter(([key]) => Library.owns(key))
    .map(([key, value]) => library.merge(key, value))
    .filter((outcome) => outcome !== "known");
  const news = entries.filter(([key]) => !Library.owns(key)).filter(isNews);
  news.sort(([a], [b]) => Number(isReplay(a)) - Number(isReplay(b)));
  const unstored = news.filter(([key, value]) => !store.write(key, value, isReplay(key)));
  machine.close();
  machine.scoresChanged();
  library.list();
  machine.reopen();
  const unsaved = levels.filter((outcome) => outcome === "unsaved");
  return { added: news.length + levels.length, unstored: unstored.length + unsaved.length };
}
