// Opening what is chosen or dropped: replays, levels, a folder of levels, or an export.
import { ARCHIVE_LIMIT, mergeArchive } from "../archive.js";
import { MAX_LEVELS } from "../library.js";
import { elementOf } from "./dom.js";
import { clearNotices, showNotice } from "./notices.js";

/** @import { Reading } from "../contracts.js" */
/** @import { Page } from "../main.js" */

// Enough of a file to tell what it is.
const BEGINNING_BYTES = 4096;

// As in `replay.h` and `level_text.h`.
const LIMITS = { replay: 256 * 1024 * 1024, level: 256 * 1024, archive: ARCHIVE_LIMIT };

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @type {(page: Page, file: File) => Promise<keyof LIMITS>} */
async function kindOf({ machine }, file) {
  const beginning = file.slice(0, BEGINNING_BYTES);
  if ((await beginning.text()).trimStart().startsWith("{")) {
    return "archive";
  }
  return /\.replay$/i.test(file.name) || machine.isReplay(await bytesOf(beginning))
    ? "replay"
    : "level";
}

/** @type {(page: Page, level: {text: string, name: string}) => string} Returns why not, or "". */
export function playLevel({ machine }, { text, name }) {
  return machine.readLevel(text, name).fault ?? machine.playLevel();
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
      why = level.fault;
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
  const levels = await readAll(page, files);
  const why = levels.map((level) => page.library.addLevel(level)).find(Boolean);
  if (levels.length > 1 && why === undefined) {
    showNotice(`Added to your levels: ${levels.map(({ name }) => name).join(", ")}.`);
  }
  return why ?? (levels.length > 0 ? playLevel(page, levels[0]) : "");
}

/** @type {(page: Page, name: string, files: File[]) => Promise<string>} */
async function openFolder(page, name, files) {
  const chosen = files.filter((file) => /^[^.].*\.(nsnake|gnl)$/i.test(file.name));
  if (chosen.length === 0 || chosen.length > MAX_LEVELS) {
    return `a campaign is a folder of 1 to ${MAX_LEVELS} files that end in .nsnake or .gnl`;
  }
  chosen.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const levels = await readAll(page, chosen);
  if (levels.length < chosen.length) {
    return "not all of the folder's levels can be read";
  }
  const { library, machine } = page;
  return (
    library.addCampaign(name, levels) ||
    machine.playCampaign(library.campaigns.findIndex((one) => one.name === name))
  );
}

/** @param {FileSystemDirectoryEntry} folder */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let count = -1; entries.length > count && entries.length < 10 * MAX_LEVELS;) {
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
