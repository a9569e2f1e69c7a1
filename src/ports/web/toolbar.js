// The buttons around the screen, and the keys that do the same.
import { element, elementOf } from "./elements.js";
import { downloadLastReplay } from "./files.js";
import { PAD } from "./machine.js";
import { clearNotices, showNotice } from "./notices.js";

async function switchFullScreen() {
  try {
    await (document.fullscreenElement === null
      ? document.documentElement.requestFullscreen()
      : document.exitFullscreen());
  } catch {
    showNotice("This browser does not allow full screen here.");
  }
}

/**
 * Returns the commands for the keyboard.
 * @param {import("./machine.js").Machine} machine
 * @param {import("./controls.js").Controls} controls
 * @param {import("./store.js").Store} store
 * @param {() => void} refresh Shows a change that the shell knows nothing of.
 */
export function listenToToolbar(machine, controls, store, refresh) {
  const commands = {
    back: () => controls.press({ before: machine.back }),
    open() {
      machine.pause();
      element("chooser").click();
    },
    download: () => downloadLastReplay(store),
    sound() {
      machine.switchSound();
      refresh();
    },
    "full-screen": switchFullScreen,
    help() {
      machine.pause();
      elementOf("manual", HTMLDialogElement).showModal();
    },
    dismiss: clearNotices,
  };
  for (const [id, command] of Object.entries(commands)) {
    element(id).addEventListener("click", command);
  }
  element("full-screen").hidden = !document.fullscreenEnabled;

  // After a click with the mouse, Enter should go to the game and not to that button again.
  addEventListener("click", (event) => event.detail > 0 && element("canvas").focus());
  return {
    escape: commands.back,
    p: () => controls.press({ button: PAD.START }),
    c: () => controls.press({ button: PAD.SELECT }),
    m: commands.sound,
    f: switchFullScreen,
    "?": commands.help,
  };
}

/**
 * The style sheet picks the hints and the touch controls by these marks.
 * @param {import("./machine.js").Scene} scene
 */
export function dressPage({ title, activity, pointer, isHome, isShared, hasSound, colors }) {
  const { dataset, style } = document.body;
  dataset.activity = activity === "play" ? pointer : activity;
  dataset.people = isShared ? "two" : "one";
  colors.forEach((color, shade) => style.setProperty(`--shade-${shade}`, color));
  document.title = isHome ? "twobit" : `${title} · twobit`;
  element("sound").setAttribute("aria-pressed", String(hasSound));
}
