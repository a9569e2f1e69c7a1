// Handing things to other people: as a file, or as a link with the data in its fragment. A fragment
// never reaches a server.
import { element, elementOf, onClick, setText } from "./dom.js";
import { showNotice } from "./notices.js";

/** In characters of a fragment, and in bytes of what it unpacks to. */
export const LINK_LIMIT = 32 * 1024;
export const UNPACKED_LIMIT = 1024 * 1024;

/** Whether `twobit host` serves this page. A link to it then dies with the room. */
export const IS_HOSTED = "hosted" in document.documentElement.dataset;

/** Whether `twobit serve` does. */
export const IS_SERVED = "served" in document.documentElement.dataset;

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  // Some browsers read it only once the player has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/**
 * Gzip's checksum shows when a link has been cut short or mistyped.
 * @param {string} text
 */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
export function gunzip(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
}

/**
 * Returns undefined if there is more than the limit, and throws if it is damaged.
 * @param {string} packed
 */
export async function unpack(packed) {
  const reader = gunzip(packed.replaceAll("-", "+").replaceAll("_", "/")).getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    size += next.value.length;
    if (size > UNPACKED_LIMIT) {
      await reader.cancel();
      return undefined;
    }
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @type {(words: string, fragment: string) => void} */
export function shareText(words, fragment) {
  const link = `${location.href.split("#")[0]}#${fragment}`;
  const box = elementOf("shared", HTMLTextAreaElement);
  box.value = [words, fragment && !IS_HOSTED && link].filter(Boolean).join("\n");
  element("from-disk").hidden = location.protocol !== "file:";
  element("send").hidden = navigator.share === undefined;
  setText(element("copied"), "");
  elementOf("sharing", HTMLDialogElement).showModal();
}

/** @type {(kind: "replay" | "level", text: string, words?: string) => Promise<void>} */
export async function shareLink(kind, text, words = "") {
  if (IS_HOSTED) {
    download(kind === "replay" ? "twobit.replay" : "level.nsnake", text);
    showNotice(`A link would end with this room, so here is the ${kind} as a file to send.`);
    return;
  }
  const packed = new Blob([text]).size <= UNPACKED_LIMIT ? await pack(text) : undefined;
  if (packed === undefined || packed.length > LINK_LIMIT) {
    showNotice(`This ${kind} is too long for a link. Download it, and send the file.`);
  } else {
    shareText(words, `${kind}=${packed}`);
  }
}

export function listenToSharing() {
  const box = elementOf("shared", HTMLTextAreaElement);
  onClick("send", () => navigator.share({ text: box.value }).catch(() => {}));
  onClick("copy", () => {
    // Unlike the clipboard's own interface, this works on a page that is served without HTTPS.
    box.select();
    setText(
      element("copied"),
      document.execCommand("copy") ? "Copied." : "Copy the selected text.",
    );
  });
}
