// Opening a replay or a level, and downloading the last game's replay.
import { elementOf } from "./elements.js";
import { clearNotices, showNotice } from "./notices.js";

// Enough of a file to tell what it is.
const BEGINNING_BYTES = 4096;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/**
 * Returns why the file cannot be opened, or "".
 * @param {import("./machine.js").Machine} machine
 * @param {File} file
 */
async function tryToOpen(machine, file) {
  try {
    const limit = machine.fileLimit(file.name, await bytesOf(file.slice(0, BEGINNING_BYTES)));
    return file.size > limit
      ? `the file is larger than the limit of ${limit / 1024} KiB`
      : machine.openFile(file.name, await bytesOf(file));
  } catch (error) {
    return `it cannot be read (${error instanceof Error ? error.message : error})`;
  }
}

/** @param {import("./machine.js").Machine} machine */
export function listenForFiles(machine) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (file !== undefined) {
      machine.pause();
      clearNotices();
      const why = await tryToOpen(machine, file);
      if (why !== "") {
        showNotice(`Cannot open ${file.name}: ${why}`);
      }
    }
  }

  const chooser = elementOf("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = ""; // or the same file could not be chosen again
  });
  const marks = document.body.classList;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    marks.toggle("dropping", event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => marks.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    marks.remove("dropping");
    open(event.dataTransfer?.files[0]);
  });
}

/** @param {import("./store.js").Store} store */
export function downloadLastReplay(store) {
  const text = store.read("replay.last");
  if (text === null) {
    showNotice("There is no replay yet. A game leaves one when it ends, or when you leave it.");
    return;
  }
  const header = [...text.matchAll(/^(?:game|mode|seed) (\w+)$/gm)].map((match) => match[1]);
  const link = document.createElement("a");
  link.download = `${header.join("-") || "last"}.replay`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  // Some browsers read it only once the player has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
