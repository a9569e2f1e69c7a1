// The wasm module, as plain functions. This is the only file that knows about its memory;
// `page.h` is the other side.

/**
 * @typedef {object} Input What the people did during one frame, as in `pad.h`.
 * @property {number[]} held
 * @property {number[]} pressed
 * @property {number} typed
 *
 * @typedef {object} Line
 * @property {"plain" | "heading" | "button" | "choice" | "initials"} style
 * @property {string} text A tab parts a label from its value.
 *
 * @typedef {object} Scene What is on screen, apart from the picture.
 * @property {string} title The game's.
 * @property {"menu" | "play" | "initials" | "replay" | "demo"} activity
 * @property {"drag" | "swipe"} pointer
 * @property {boolean} isHome
 * @property {boolean} isShared Whether two people are playing.
 * @property {boolean} hasSound
 * @property {string} statusLeft
 * @property {string} statusRight
 * @property {string} message
 * @property {string} replay How far a replay has come.
 * @property {Line[]} lines
 * @property {number} left Where the lines begin, in tiles.
 * @property {number} top
 * @property {number} cursor
 * @property {string[]} colors The game's four shades.
 *
 * @typedef {object} Inspection The game on screen.
 * @property {string} game
 * @property {string} mode
 * @property {string} result
 * @property {boolean} hasStepped In the last frame.
 * @property {number} record
 * @property {number[]} score
 * @property {string} checksum
 * @property {{x: number, y: number}[]} sprites
 * @property {string[]} field A letter for each cell.
 *
 * @typedef {object} Voice As in `art.h`.
 * @property {number} wave
 * @property {number} volume
 * @property {number} decay
 * @property {{pitch: number, frames: number}[]} notes
 *
 * @typedef {object} Host
 * @property {import("./store.js").Store} store
 * @property {() => number} seed
 * @property {(text: string) => void} warn
 *
 * @typedef {Awaited<ReturnType<typeof loadMachine>>} Machine
 */

// As in `pad.h` and `view.h`.
export const PAD = { RIGHT: 1, LEFT: 2, UP: 4, DOWN: 8, A: 16, B: 32, SELECT: 64, START: 128 };
export const CHANGED = { STATUS: 4, LINES: 16, SCENE: 64, SOUND: 128 };
export const SCREEN = { WIDTH: 160, HEIGHT: 144 };

/** A Game Boy's frame in milliseconds: 70,224 cycles at 4,194,304 Hz. */
export const FRAME_TIME = (1000 * 70224) / 4194304;

// As in `paint.c` and `page.h`.
const DOTS = 2;
const NOT_STORED = -1;

class Memory {
  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.roomFor = /** @type {(size: number) => number} */ (exports.roomFor);
  }

  // A view does not outlive the memory's growing, so each use makes its own.
  get bytes() {
    return new Uint8Array(this.memory.buffer);
  }

  /** @param {number} start */
  text(start, length = this.bytes.indexOf(0, start) - start) {
    return new TextDecoder().decode(this.bytes.subarray(start, start + length));
  }

  /**
   * Puts some parts into the shared room, one after another, and returns their lengths.
   * @param {(string | Uint8Array)[]} parts
   */
  put(...parts) {
    const arrays = parts.map((part) =>
      typeof part === "string" ? new TextEncoder().encode(part) : part,
    );
    let address = this.roomFor(arrays.reduce((sum, array) => sum + array.length, 0));
    if (address === 0) {
      throw new RangeError("there is not enough memory");
    }
    for (const array of arrays) {
      this.bytes.set(array, address);
      address += array.length;
    }
    return arrays.map((array) => array.length);
  }

  /**
   * @param {number} address
   * @returns {Voice}
   */
  voice(address) {
    const bytes = this.bytes;
    const [wave, volume, decay] = bytes.subarray(address);
    const notes = [];
    const first = new DataView(bytes.buffer).getUint32(address + 4, true);
    for (let note = first; bytes[note + 1] > 0; note += 2) {
      notes.push({ pitch: bytes[note], frames: bytes[note + 1] });
    }
    return { wave, volume, decay, notes };
  }
}

/**
 * @param {Host} host
 * @param {() => Memory} memory
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
function importsFor({ store, seed, warn }, memory) {
  /** @type {string[]} */
  let listed = [];
  return {
    seed,
    warn: (text) => warn(memory().text(text)),
    read(key) {
      const text = store.read(memory().text(key));
      return text === null ? NOT_STORED : memory().put(text)[0];
    },
    write: (key, text, length, isDispensable) =>
      store.write(memory().text(key), memory().text(text, length), isDispensable !== 0),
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
  };
}

/**
 * Starts the module, with the stored settings, on its first screen.
 * @param {string} packed The module, gzipped and in base 64.
 * @param {Host} host
 */
export async function loadMachine(packed, host) {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const code = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
  const page = importsFor(host, () => memory);
  const { instance } = await WebAssembly.instantiate(await code.arrayBuffer(), { page });
  /** @type {Memory} */
  const memory = new Memory(instance.exports);
  const wasm = /** @type {Record<string, (...values: number[]) => number>} */ (instance.exports);
  wasm.open(Date.now() / 1000, crypto.getRandomValues(new Uint32Array(1))[0]);
  return {
    /** @type {(input: Input) => number} Returns what changed. */
    frame: ({ held, pressed, typed }) => wasm.frame(...held, ...pressed, typed),
    pause: () => void wasm.pause(),
    back: () => void wasm.back(),
    hide: () => void wasm.hide(),
    close: () => void wasm.close(),
    switchSound: () => void wasm.switchSound(),
    postponeDemo: () => void wasm.postponeDemo(),
    /** @type {(line: number) => void} */
    pointAt: wasm.pointAt,
    /** @type {(half: number, y: number) => number} */
    padTowards: wasm.padTowards,

    paint() {
      const [width, height] = [SCREEN.WIDTH * DOTS, SCREEN.HEIGHT * DOTS];
      const dots = new Uint8ClampedArray(memory.memory.buffer, wasm.paint(), width * height * 4);
      return new ImageData(dots, width, height);
    },
    /** @type {() => Scene} */
    describe: () => JSON.parse(memory.text(wasm.describe())),
    /** @type {() => Inspection | null} */
    inspect: () => JSON.parse(memory.text(wasm.inspect())),

    // A voice is known by its address. The tune has none while it is silent.
    effect: () => wasm.effectVoice(),
    tune: () => [wasm.tuneVoice(0), wasm.tuneVoice(1)].filter((address) => address !== 0),
    /** @type {(address: number) => Voice} */
    voice: (address) => memory.voice(address),

    /** @type {(name: string, beginning: Uint8Array) => number} */
    fileLimit: (name, beginning) => wasm.fileLimit(...memory.put(name, beginning)),
    /** @type {(name: string, bytes: Uint8Array) => string} Returns why not, or "". */
    openFile: (name, bytes) => memory.text(wasm.openFile(...memory.put(name, bytes))),
  };
}
