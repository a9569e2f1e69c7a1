// The page's own buttons, their keys, and the dialogs that they open.
import { writeArchive } from "../archive.js";
import { PAD, SEATS } from "../contracts.js";
import { keysOf } from "../input/keyboard.js";
import { element, elementOf, make, onClick, openDialog, setAttributes, setText } from "./dom.js";
import { clearNotices, showNotice } from "./notices.js";
import { download, listenToSharing, shareLink } from "./share.js";

/** @import { Page } from "../main.js" */

/** @param {import("../contracts.js").Scene} scene */
export function dressPage({ scene, activity, title, hasSound, isGameBoy, isOver, lines }) {
  setAttributes(document.body, { "data-scene": scene, "data-activity": activity });
  const isLobby = scene === "page" && history.state?.code !== undefined;
  const isOfAllGames = scene === "home" || lines[0]?.text.startsWith("Unfinished game");
  setText(element("title"), isOfAllGames || isLobby ? "twobit" : title);
  document.body.classList.toggle("offering", scene === "play" && lines.length === 1);
  setAttributes(element("sound"), { "aria-pressed": hasSound });
  setAttributes(element("look"), { "aria-pressed": isGameBoy });
  element("afterwards").hidden = !isOver || lines.some(({ style }) => style === "initials");
}

/**
 * The game on screen, or else the last one.
 * @type {(page: Page, use: (text: string) => void) => void}
 */
function withReplay({ machine, store }, use) {
  const text = machine.replayOnScreen() || store.read("replay.last");
  if (text === null) {
    showNotice("There is no replay yet. Play a game first.");
  } else {
    use(text);
  }
}

/** @param {string} text */
function downloadReplay(text) {
  const header = [...text.matchAll(/^(?:game|mode|seed) (\w+)$/gm)].map((match) => match[1]);
  download(`${header.join("-")}.replay`, text);
}

function writeKeys() {
  const rows = Array.from({ length: SEATS }, (_, seat) => [
    make(
      "dt",
      {},
      ...keysOf(seat, PAD.UP | PAD.LEFT | PAD.DOWN | PAD.RIGHT | PAD.A | PAD.B).map((key) =>
        make("kbd", {}, key),
      ),
    ),
    make("dd", {}, `Player ${seat + 1}`),
  ]);
  element("seat-keys").replaceChildren(...rows.flat());
}

/** @param {Page} page */
function listenToDialogs(page) {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", page.focusGame);
    dialog.addEventListener(
      "click",
      ({ target }) => {
        if (target instanceof Element && target.closest("[data-closes]")) {
          dialog.close();
        }
      },
      true,
    );
  }
  // After a click on a tool, Enter and Space are the game's again.
  addEventListener("click", ({ target, detail }) => {
    if (
      detail > 0 &&
      target instanceof Element &&
      target.closest("header button, footer button, #dismiss")
    ) {
      page.focusGame();
    }
  });
}

/**
 * Returns the commands that keys give.
 * @param {Page} page
 */
export function listenToToolbar(page) {
  const { machine, controls } = page;
  /** @param {string} id */
  const show = (id) => () => {
    page.pause();
    writeKeys();
    elementOf(id, HTMLDialogElement).showModal();
  };
  /** @param {() => void} act */
  const refreshing = (act) => () => {
    act();
    page.refresh();
  };
  const fillScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
  const pause = () =>
    controls.scene.scene === "play" && !controls.scene.isOver && controls.press(0, PAD.START);
  const actions = {
    back: machine.back,
    pause,
    sound: refreshing(machine.switchSound),
    look: refreshing(machine.switchLook),
    "full-screen": fillScreen,
    help: show("manual"),
    more: show("tools"),
    open: () => element("chooser").click(),
    "open-folder": () => element("folder-chooser").click(),
    share: () => withReplay(page, (text) => shareLink("replay", text, controls.scene.boast)),
    download: () => withReplay(page, downloadReplay),
    challenge: machine.challenge,
    "previous-round": machine.previousRound,
    "next-round": machine.nextRound,
    export: () =>
      download(`twobit-${new Date().toISOString().slice(0, 10)}.json`, writeArchive(page.store)),
    dismiss: clearNotices,
  };
  for (const [name, act] of Object.entries(actions)) {
    document
      .querySelectorAll(`#${name}, [data-does=${name}]`)
      .forEach((button) => button.addEventListener("click", () => act()));
  }
  onClick(
    "playfield",
    () => controls.scene.activity === "demo" && openDialog() === undefined && machine.back(),
  );
  element("full-screen").hidden = !document.fullscreenEnabled;
  listenToDialogs(page);
  listenToSharing();
  return {
    escape: machine.back,
    p: pause,
    b: machine.previousRound,
    n: machine.nextRound,
    c: () => controls.scene.scene === "title" && controls.press(0, PAD.SELECT),
    m: actions.sound,
    f: fillScreen,
    "?": actions.help,
  };
}
