// The wasm module, as plain functions. `page.h` is the other side.
import { SCREEN } from "./contracts.js";
import { Memory } from "./memory.js";

/** @import { Input, Inspection, Reading, Scene, Voice } from "./contracts.js" */

/**
 * @typedef {object} Host
 * @property {import("./store.js").Store} store
 * @property {() => number} seed
 * @property {(text: string) => void} warn
 * @property {import("./network.js").Network} network
 * @property {(text: string) => boolean} keepLevel
 *
 * @typedef {Record<string, (...values: number[]) => number>} Exports
 * @typedef {Awaited<ReturnType<typeof loadMachine>>} Machine
 */

// As in `page.h` and `tiles/canvas.h`.
const NOT_STORED = -1;
const WRITE_ANSWERS = ["stored", "full", "blocked"];
const MERGE_RESULTS = /** @type {const} */ (["known", "added", "unsaved"]);
const OPTION = { SOUND: 0, LOOK: 1 };
const GAME_BOY_DOTS = 2;

/**
 * @param {Host} host
 * @param {() => Memory} memory
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
function importsFor({ store, seed, warn, network, keepLevel }, memory) {
  /** @type {string[]} */
  let listed = [];
  let lastRead = new Uint8Array();
  return {
    seed,
    today() {
      const now = new Date();
      return now.getFullYear() * 10000 + (now.getMonth() + 1) * 100 + now.getDate();
    },
    warn: (text) => warn(memory().text(text)),
    now: () => Date.now() / 1000,
    read(key) {
      const text = store.read(memory().text(key));
      lastRead = new TextEncoder().encode(text ?? "");
      return text === null ? NOT_STORED : lastRead.length;
    },
    copyRead: (address) => memory().bytes.set(lastRead, address),
    write: (key, text, length) =>
      WRITE_ANSWERS.indexOf(store.tryToWrite(memory().text(key), memory().text(text, length))),
    stamp: (prefix) => store.stamp(memory().text(prefix)),
    remove: (key) => store.remove(memory().text(key)),
    setAside: (key) => store.setAside(memory().text(key)),
    list(prefix) {
      listed = store.keys(memory().text(prefix));
      return listed.length;
    },
    listedKey(index, address, capacity) {
      const key = memory().bytes.subarray(address, address + capacity);
      key.fill(0);
      new TextEncoder().encodeInto(listed[index], key.subarray(0, -1));
    },

    connect: () => network.connect(),
    poll: (start, capacity) => network.poll(memory().bytes.subarray(start, start + capacity)),
    send: (start, length, isReliable) =>
      network.send(memory().bytes.slice(start, start + length), isReliable !== 0),
    disconnect: (code) => network.disconnect(code),
    milliseconds: () => performance.now(),
    identify: (code, secret) => network.identify(memory().text(code), memory().bytes.subarray(secret)),
    keeps_secret: () => network.keepsSecret,
    remember: (name) => network.remember(memory().text(name)),
    /** @param {number} code */
    remember_code: (code) => network.rememberCode(memory().text(code)),
    keepLevel: (text) => keepLevel(memory().text(text)),
  };
}

/** @param {number[]} pads */
const packPads = (pads) => pads.reduce((word, pad, seat) => word | (pad << (8 * seat)), 0);

/**
 * @param {Exports} wasm
 * @param {Memory} memory
 */
const shellOf = (wasm, memory) => ({
  /** Goes to the first screen, with the stored settings. */
  open: () => void wasm.open(crypto.getRandomValues(new Uint32Array(1))[0]),
  reopen: () => void wasm.reopen(),
  /** @type {(input: Input) => number} Returns what changed. */
  frame: ({ held, pressed }) => wasm.frame(packPads(held), packPads(pressed)),
  pause: () => void wasm.pause(),
  previousRound: () => void wasm.skipRound(1),
  nextRound: () => void wasm.skipRound(0),
  back: () => void wasm.back(),
  hide: () => void wasm.hide(),
  close: () => void wasm.close(),
  /** @type {(code: string, name: string, hasJoined: boolean, hasHall: boolean) => void} */
  join(code, name, hasJoined, hasHall) {
    const [codeStart, , nameStart] = memory.put(code, name);
    wasm.join(codeStart, nameStart, Number(hasJoined), Number(hasHall));
  },
  /** @type {(attention: number) => void} */
  service: wasm.service,
  postponeDemo: () => void wasm.postponeDemo(),
  switchSound: () => void wasm.switchOption(OPTION.SOUND),
  switchLook: () => void wasm.switchOption(OPTION.LOOK),
  /** @type {(seat: number, x: number, y: number) => number} */
  padTowards: wasm.padTowards,
  /** @type {(line: number) => void} */
  pointAt: wasm.pointAt,
  /** @type {(line: number) => void} */
  choose: wasm.choose,
  /** @type {(line: number, value: number) => void} */
  setChoice: wasm.setChoice,
  /** @type {(line: number, text: string) => void} */
  setText: (line, text) => void wasm.setText(line, memory.put(text)[0]),
});

/**
 * @param {Exports} wasm
 * @param {Memory} memory
 */
const viewOf = (wasm, memory) => ({
  /** @type {() => Scene} */
  describe: () => memory.json(wasm.describe()),
  /** @type {() => Inspection | null} */
  inspect: () => memory.json(wasm.inspect()),
  picture: () => memory.picture(wasm.picture()),
  /**
   * @param {number} line
   * @param {number} value
   */
  cardPicture: (line, value) => memory.picture(wasm.cardPicture(line, value)),
  /** @type {(moves: boolean) => number} Returns what changed. */
  attractFrame: (moves) => wasm.attractFrame(Number(moves)),
  attractPicture: () => memory.picture(wasm.attractPicture()),
  gameBoyPicture() {
    const [width, height] = [SCREEN.WIDTH * GAME_BOY_DOTS, SCREEN.HEIGHT * GAME_BOY_DOTS];
    const start = wasm.gameBoyPicture();
    return new ImageData(
      new Uint8ClampedArray(memory.memory.buffer, start, width * height * 4),
      width,
    );
  },

  // A voice is known by its address. The tune has none while it is silent.
  effect: () => wasm.effectVoice(),
  tune: () => [wasm.tuneVoice(0), wasm.tuneVoice(1)].filter((address) => address !== 0),
  /** @type {(address: number) => Voice} */
  voice: (address) => memory.voice(address),
});

/**
 * Those that start something return why they cannot, or "".
 * @param {Exports} wasm
 * @param {Memory} memory
 */
const filesOf = (wasm, memory) => ({
  /** @type {(key: string, text: string) => typeof MERGE_RESULTS[number]} */
  merge: (key, text) => MERGE_RESULTS[wasm.merge(...memory.put(text, key))],
  /** @type {(date: string) => string} */
  playDaily: (date) => memory.text(wasm.playDaily(memory.put(date)[0])),

  /** @type {(beginning: Uint8Array) => boolean} */
  isReplay: (beginning) => wasm.isReplay(...memory.put(beginning)) !== 0,
  /** @type {(text: string | Uint8Array) => string} */
  watch: (text) => memory.text(wasm.watch(...memory.put(text))),
  challenge: () => void wasm.challenge(),
  replayOnScreen: () => memory.text(wasm.replayOnScreen()),

  /** @type {(text: string | Uint8Array, name: string) => Reading} */
  readLevel: (text, name) => memory.json(wasm.readLevel(...memory.put(text, name))),
  /** @type {(text: string, name: string, campaignId: string) => boolean} */
  listLevel(text, name, campaignId) {
    const [start, length, nameStart, , idStart] = memory.put(text, name, campaignId);
    return wasm.listLevel(start, length, nameStart, idStart) !== 0;
  },
  finishListing: () => void wasm.finishListing(),
  /** @type {(text: string, name: string, isTrial: boolean) => string} */
  playLevel(text, name, isTrial) {
    const [start, length, nameStart] = memory.put(text, name);
    return memory.text(wasm.playLevel(start, length, nameStart, Number(isTrial)));
  },
  /** @type {(id: string) => string} */
  playCampaign: (id) => memory.text(wasm.playCampaign(memory.put(id)[0])),
});

/**
 * @param {ArrayBuffer} code
 * @param {Host} host
 */
export async function loadMachine(code, host) {
  const page = importsFor(host, () => memory);
  const { instance } = await WebAssembly.instantiate(code, { page });
  /** @type {Memory} */
  const memory = new Memory(instance.exports);
  const wasm = /** @type {Exports} */ (instance.exports);
  return { ...shellOf(wasm, memory), ...viewOf(wasm, memory), ...filesOf(wasm, memory) };
}
