// Puts the page together. Read `loop.js` for how it runs.
import { Controls } from "./controls.js";
import { element } from "./elements.js";
import { listenForFiles } from "./files.js";
import { pollGamepads } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { runLoop } from "./loop.js";
import { CHANGED, loadMachine } from "./machine.js";
import { clearNotices, showNotice, warnOnce } from "./notices.js";
import { listenToPointers } from "./pointers.js";
import { fadeIn, keepScreenFitted, reducedMotion, showPicture } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Store } from "./store.js";
import { dressPage, listenToToolbar } from "./toolbar.js";
import { listenToLines, showWords } from "./words.js";

// Sooner than the shell starts a demo, and later than it stores its settings.
const PICTURES_TO_POSTPONE = 300;

/**
 * Returns the function that brings the page up to date with the view.
 * @param {import("./machine.js").Machine} machine
 * @param {Controls} controls
 */
function presenter(machine, controls) {
  const speaker = new Speaker(machine);
  let stillPictures = 0;

  /** @param {number} changed */
  function followScene(changed) {
    const scene = machine.describe();
    if (changed & CHANGED.SCENE && scene.activity === "play") {
      clearNotices(); // they would cover the game
    }
    controls.follow(scene);
    showWords(scene, (changed & CHANGED.LINES) !== 0);
    if (changed & CHANGED.LINES) {
      dressPage(scene);
      speaker.follow(scene);
    }
  }

  // A demo is motion that nobody asked for, and takes the menu from someone who is reading it.
  function holdBackDemo() {
    const isReading = document.activeElement?.closest("#lines, dialog");
    if (++stillPictures % PICTURES_TO_POSTPONE === 0 && (reducedMotion.matches || isReading)) {
      machine.postponeDemo();
    }
  }

  return (/** @type {number} */ changed) => {
    if (changed & (CHANGED.LINES | CHANGED.STATUS) || controls.scene.activity === "replay") {
      followScene(changed);
    }
    if (changed & ~CHANGED.SOUND) {
      showPicture(machine.paint());
      stillPictures = 0;
    } else {
      holdBackDemo();
    }
    if (changed & CHANGED.SCENE) {
      fadeIn();
    }
    if (changed & CHANGED.SOUND) {
      speaker.playEffect();
    }
  };
}

async function start() {
  const store = new Store(() => localStorage, warnOnce);
  const seed = () => Math.floor(Math.random() * 2 ** 32);
  const machine = await loadMachine(element("wasm").textContent, { store, seed, warn: warnOnce });
  const controls = new Controls(machine, pollGamepads);
  const present = presenter(machine, controls);
  const refresh = () => present(CHANGED.LINES);

  listenToKeyboard(controls, element("canvas"), listenToToolbar(machine, controls, store, refresh));
  listenToPointers(controls, element("screen"));
  listenToLines(machine, controls);
  listenForFiles(machine);
  keepScreenFitted();
  refresh();
  element("canvas").focus();
  runLoop(machine, controls, present);

  // For the browser's console, and for tests.
  Object.assign(window, { twobit: { describe: machine.describe, inspect: machine.inspect } });
}

start().catch((error) => showNotice(`twobit cannot run in this browser: ${error}`));
