// Opening what is chosen or dropped: replays, levels, a folder of levels, or an export.
import { ARCHIVE_LIMIT, mergeArchive } from "../archive.js";
import { MAX_CAMPAIGN_LEVELS, UNNAMED } from "../library.js";
import { elementOf } from "./dom.js";
import { clearNotices, showNotice } from "./notices.js";

/** @import { Reading } from "../contracts.js" */
/** @import { Page } from "../main.js" */

// Enough of a file to tell what it is.
const BEGINNING_BYTES = 4096;

// As in `replay.h` and `level_text.h`.
const LIMITS = { replay: 256 * 1024 * 1024, level: 256 * 1024, archive: ARCHIVE_LIMIT };

const LEVEL_FILE = /^[^.].*\.(nsnake|gnl)$/i;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/**
 * Goes by what a file holds, and then by its name. Throws why it is nothing that can be opened.
 * @type {(page: Page, file: File) => Promise<keyof LIMITS>}
 */
async function kindOf({ machine }, file) {
  const bytes = await bytesOf(file.slice(0, BEGINNING_BYTES));
  const text = new TextDecoder().decode(bytes).trim();
  if (text === "" && file.size <= BEGINNING_BYTES) {
    throw new Error("the file is empty");
  }
  if (bytes[0] >= 0xfe && bytes[1] >= 0xfe) {
    throw new Error("this is UTF-16 text: save it as UTF-8");
  }
  if (text.startsWith("{")) {
    return "archive";
  }
  if (/\{\s*"format":\s*"twobit export"/.test(text)) {
    throw new Error(`there is text before the export's first "{"`);
  }
  if (machine.isReplay(bytes) || /^twobit replay/im.test(text)) {
    return "replay";
  }
  const ending = file.name.toLowerCase().split(".").at(-1);
  return ending === "json" ? "archive" : ending === "replay" ? "replay" : "level";
}

/** @type {(page: Page, entry: import("../library.js").Entry) => string} Returns why not, or "". */
export function play({ machine, library }, entry) {
  library.list();
  if (!library.isSaved(entry)) {
    showNotice(`${entry.name} lasts only until you leave: storage is full or blocked.`);
  }
  return entry.isCampaign
    ? machine.playCampaign(entry.id)
    : machine.playLevel(entry.text, UNNAMED, false);
}

/**
 * Opens a replay or an export, or returns a level. Says why if it cannot.
 * @type {(page: Page, file: File) => Promise<Reading | undefined>}
 */
async function read(page, file) {
  let why = "";
  try {
    const kind = await kindOf(page, file);
    if (file.size > LIMITS[kind]) {
      why = `the file is larger than the limit of ${LIMITS[kind] / 1024} KiB`;
    } else if (kind === "replay") {
      why = page.machine.watch(await bytesOf(file));
    } else if (kind === "archive") {
      const { added, unstored } = mergeArchive(page, await file.text());
      const rest = unstored > 0 ? `, but ${unstored} of them last only until you leave` : "";
      showNotice(
        added > 0
          ? `Merged ${file.name}: ${added} new entries${rest}.`
          : `You have all of ${file.name} already.`,
      );
    } else {
      const level = page.machine.readLevel(await bytesOf(file), file.name.replace(/\.[^.]*$/, ""));
      if (level.fault === undefined) {
        return level;
      }
      const mayBeLevel = LEVEL_FILE.test(file.name) || /^\s*start\b/im.test(await file.text());
      const isOtherText = !mayBeLevel && level.fault !== level.cause;
      why = isOtherText ? "it is not a level, a replay or an export" : level.fault;
    }
  } catch (error) {
    why = error instanceof Error ? error.message : `${error}`;
  }
  if (why !== "") {
    showNotice(`Cannot open ${file.name}: ${why}`);
  }
  return undefined;
}

/** @type {(page: Page, files: File[]) => Promise<Reading[]>} */
async function readAll(page, files) {
  const levels = [];
  for (const file of files) {
    levels.push(await read(page, file));
  }
  return levels.filter((level) => level !== undefined);
}

/** @type {(page: Page, files: File[]) => Promise<string>} */
async function openFiles(page, files) {
  const { library } = page;
  const levels = (await readAll(page, files)).map(({ text }) => library.addLevel(text));
  if (levels.length > 1) {
    const names = levels.map((one) => one.name + (library.isSaved(one) ? "" : " (not saved)"));
    showNotice(`Added to your levels: ${names.join(", ")}.`);
  }
  return levels.length > 0 ? play(page, levels[0]) : "";
}

/** @type {(page: Page, name: string, files: File[]) => Promise<string>} */
async function openFolder(page, name, files) {
  const chosen = files.filter((file) => LEVEL_FILE.test(file.name));
  if (chosen.length === 0 || chosen.length > MAX_CAMPAIGN_LEVELS) {
    return `a campaign is a folder of 1 to ${MAX_CAMPAIGN_LEVELS} .nsnake or .gnl files`;
  }
  chosen.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const levels = await readAll(page, chosen);
  if (levels.length < chosen.length) {
    return "not all of the folder's levels can be read";
  }
  const texts = levels.map(({ text }) => text);
  return play(page, page.library.addCampaign(name, texts));
}

/** @param {FileSystemDirectoryEntry} folder */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let count = -1; entries.length > count && entries.length < 10 * MAX_CAMPAIGN_LEVELS;) {
    count = entries.length;
    entries.push(...(await new Promise((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  const files = /** @type {FileSystemFileEntry[]} */ (entries.filter(({ isFile }) => isFile));
  return Promise.all(
    files.map((entry) => new Promise((resolve, reject) => entry.file(resolve, reject))),
  );
}

/** @param {Page} page */
export function listenForFiles(page) {
  /** @param {() => Promise<string>} work */
  async function open(work) {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    page.pause();
    clearNotices();
    document.body.ariaBusy = "true";
    const why = await work().catch((error) => `${error}`);
    document.body.ariaBusy = "false";
    if (why !== "") {
      showNotice(`Cannot play that: ${why}.`);
    }
  }

  for (const id of ["chooser", "folder-chooser"]) {
    const chooser = elementOf(id, HTMLInputElement);
    chooser.addEventListener("change", () => {
      const files = [...(chooser.files ?? [])];
      const [folder] = files[0]?.webkitRelativePath.split("/") ?? [];
      const own = files.filter((file) => file.webkitRelativePath.split("/").length === 2);
      open(() => (folder ? openFolder(page, folder, own) : openFiles(page, files)));
      chooser.value = ""; // or the same file could not be chosen again
    });
  }
  const marks = document.body.classList;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    marks.toggle("dropping", event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => marks.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    marks.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
    if (entry?.isDirectory) {
      const folder = /** @type {FileSystemDirectoryEntry} */ (entry);
      open(async () => openFolder(page, folder.name, await filesIn(folder)));
    } else if (files.length > 0) {
      open(() => openFiles(page, files));
    }
  });
}
