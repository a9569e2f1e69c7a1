// Opens what the page's address has in its fragment.
import { openDialog } from "./dom.js";
import { play } from "./files.js";
import { clearNotices, showNotice } from "./notices.js";
import { IS_HOSTED, IS_SERVED, LINK_LIMIT, UNPACKED_LIMIT, unpack } from "./share.js";

/** @import { Page } from "../main.js" */

/** @type {(page: Page, kind: string, data: string) => Promise<string>} Returns why not, or "". */
async function open(page, kind, data) {
  if (kind === "join") {
    return page.network.join(page.machine, data.slice(0, 64));
  }
  if (kind === "daily") {
    return page.machine.playDaily(data.slice(0, 40));
  }
  if (data.length > LINK_LIMIT) {
    return `it is longer than the limit of ${LINK_LIMIT} characters`;
  }
  let bytes;
  try {
    bytes = await unpack(data);
  } catch {
    return "it is damaged or cut short. Ask for it again, and copy the whole of it";
  }
  if (bytes === undefined) {
    return `it holds more than the limit of ${UNPACKED_LIMIT / 1024} KiB`;
  }
  if (kind === "replay") {
    return page.machine.watch(bytes);
  }
  const level = page.machine.readLevel(bytes, "Shared level");
  return level.fault ?? play(page, page.library.addLevel(level.text));
}

/** @param {Page} page */
export async function followLinks(page) {
  async function follow() {
    const [, kind, data] = /^#(replay|level|daily|join)=([^]*)/.exec(location.hash) ?? [];
    if (kind === undefined) {
      return;
    }
    openDialog()?.close();
    clearNotices();
    page.pause();
    const why = await open(page, kind, data);
    if (why !== "") {
      showNotice(`Cannot open this link: ${why}.`);
    } else {
      // Or a reload would open it again, in place of whatever has been played since.
      history.replaceState(history.state, "", location.href.split("#")[0]);
    }
  }
  addEventListener("hashchange", follow);

  // A reload takes the seat back. A server's tables are wanted behind any other link too.
  const isAtHost = location.hash === "" && (IS_HOSTED || history.state?.code !== undefined);
  if (IS_SERVED ? !location.hash.startsWith("#join=") : isAtHost) {
    const code = history.state?.code ?? (IS_SERVED ? page.network.rememberedCode : "");
    page.network.join(page.machine, code);
  }
  await follow();
}
