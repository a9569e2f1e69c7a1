// Puts the page together. Read `loop.js` for how it runs.
import packedModule from "page.wasm.gz";

import { CHANGED } from "./contracts.js";
import { Editor } from "./editor/editor.js";
import { Shelf } from "./editor/shelf.js";
import { Controls } from "./input/controls.js";
import { Gamepads } from "./input/gamepads.js";
import { learnLayout, listenToKeyboard } from "./input/keyboard.js";
import { listenToPointers } from "./input/pointers.js";
import { offerToInstall } from "./install/offer.js";
import { Library } from "./library.js";
import { keepAwake, pauseWhenDisturbed, runLoop } from "./loop.js";
import { loadMachine } from "./machine.js";
import { Network } from "./network.js";
import { Speaker } from "./sound.js";
import { Store } from "./store.js";
import { guardClicks } from "./ui/clicks.js";
import { element, onClick, openDialog, reducedMotion } from "./ui/dom.js";
import { listenForFiles } from "./ui/files.js";
import { followBack } from "./ui/history.js";
import { followLinks } from "./ui/links.js";
import { Menu } from "./ui/menu.js";
import { clearNotices, showNotice, warnOnce } from "./ui/notices.js";
import { Playfield } from "./ui/playfield.js";
import { gunzip } from "./ui/share.js";
import { dressPage, listenToToolbar } from "./ui/toolbar.js";

/**
 * @typedef {object} Page What the page's tools work with.
 * @property {import("./machine.js").Machine} machine
 * @property {Store} store
 * @property {Library} library
 * @property {Network} network
 * @property {Controls} controls
 * @property {() => void} pause
 * @property {() => void} refresh Shows what has been changed behind the shell's back.
 * @property {() => void} focusGame
 */

/** @param {import("./contracts.js").Scene} scene */
const isMoving = ({ activity }) =>
  ["playing", "watching", "replaying"].includes(activity) && !document.body.matches(".stopped");

/** @type {(parts: Pick<Page, "machine" | "store" | "library" | "network">) => Page} */
function run(parts) {
  const { machine, library } = parts;
  const menu = new Menu(machine, () => controls.frames);
  /** @type {Controls} */
  const controls = new Controls(machine, (button) => menu.steer(button));
  const playfield = new Playfield(machine);
  const speaker = new Speaker(machine);
  const gamepads = new Gamepads(controls, pause);
  const keepHistory = followBack(machine);
  let forced = CHANGED.LINES | CHANGED.SCENE;

  function pause() {
    controls.releaseAll();
    machine.pause();
  }

  function runFrame() {
    gamepads.poll();
    // A demo is motion that nobody asked for, and takes the menu from someone who is using it.
    if (reducedMotion.matches || menu.hasFocus || openDialog() !== undefined) {
      machine.postponeDemo();
    }
    if (openDialog() === undefined) {
      library.list();
    }
    if (controls.scene.activity !== "playing") {
      parts.store.askToPersist();
    }
    const input = controls.nextFrame();
    // A turn that is only queued changes nothing in the view, but the head shows it.
    const changed =
      machine.frame(input) | forced | (input.pressed.some(Boolean) ? CHANGED.SPRITES : 0);
    forced = 0;
    if (changed & CHANGED.LINES) {
      const wasPaused = controls.scene.scene === "play" && controls.scene.lines.length > 0;
      const scene = (controls.scene = machine.describe());
      if (wasPaused && scene.activity === "playing") {
        clearNotices(); // they would cover the game
      }
      dressPage(scene);
      menu.show(scene);
      speaker.follow(scene);
      editor.follow(scene);
    }
    playfield.advance(changed, controls.scene);
    keepHistory(controls.scene);
    keepAwake(isMoving(controls.scene));
    if (changed & CHANGED.EVENTS) {
      speaker.playEffect();
    }
  }

  runLoop(runFrame, (share) => playfield.draw(share));
  pauseWhenDisturbed(pause);
  listenToPointers(controls, () => playfield.picture);
  guardClicks(() => controls.frames - menu.openedAt);
  const refresh = () => void (forced |= CHANGED.LINES);
  const page = { ...parts, controls, pause, refresh, focusGame: () => menu.focus() };
  const editor = new Editor(page);
  ["edit", "edit-now"].forEach((id) => onClick(id, () => editor.open()));
  new Shelf(page, editor);
  return page;
}

async function start() {
  const store = new Store(() => localStorage, warnOnce);
  const seed = () => Math.floor(Math.random() * 2 ** 32);
  const network = new Network(store);
  /** @type {(text: string) => boolean} */
  const keepLevel = (text) => library.isSaved(library.addLevel(text));
  const machine = await loadMachine(await new Response(gunzip(packedModule)).arrayBuffer(), {
    store,
    seed,
    warn: warnOnce,
    network,
    keepLevel,
  });
  const library = new Library(machine, store, warnOnce);
  machine.open();
  await learnLayout();

  const page = run({ machine, store, library, network });
  listenToKeyboard(page.controls, page.focusGame, listenToToolbar(page));
  listenForFiles(page);
  addEventListener("storage", ({ key }) => store.noteChange(key ?? ""));
  addEventListener("pageshow", () => store.noteChange()); // a frozen page hears of nothing
  addEventListener("pagehide", machine.hide);
  document.addEventListener("visibilitychange", () => document.hidden && machine.hide());
  for (const type of ["pointermove", "pointerdown", "wheel", "keydown", "focusin"]) {
    addEventListener(type, machine.postponeDemo, { passive: true });
  }
  await followLinks(page);
  offerToInstall();

  // For the browser's console, and for tests.
  const { describe, inspect, picture } = machine;
  Object.assign(window, { twobit: { describe, inspect, picture } });
}

if (element("too-old").hidden) {
  start().catch((error) => showNotice(`twobit cannot run in this browser: ${error}`));
}
