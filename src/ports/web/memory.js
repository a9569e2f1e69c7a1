// The wasm module's memory, as texts and objects.
import { SCREEN } from "./contracts.js";

export class Memory {
  #decoder = new TextDecoder();
  #encoder = new TextEncoder();

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.reserve = /** @type {(size: number) => number} */ (exports.reserve);
  }

  // A view does not outlive the memory's growing, so each use makes its own.
  get bytes() {
    return new Uint8Array(this.memory.buffer);
  }

  /** @param {number} start A null pointer is an empty text. */
  text(start, length = start === 0 ? 0 : this.bytes.indexOf(0, start) - start) {
    return this.#decoder.decode(this.bytes.subarray(start, start + length));
  }

  /** @param {number} start */
  json(start) {
    return JSON.parse(this.text(start));
  }

  /**
   * Puts texts into the shared buffer, and returns the address and the length of each in turn.
   * @param {(string | Uint8Array)[]} texts
   */
  put(...texts) {
    const arrays = texts.map((text) =>
      typeof text === "string" ? this.#encoder.encode(text) : text,
    );
    let next = this.reserve(arrays.reduce((sum, array) => sum + array.length + 1, 0));
    if (next === 0) {
      throw new RangeError("there is not enough memory");
    }
    return arrays.flatMap((array) => {
      const address = next;
      next += array.length + 1;
      this.bytes.set(array, address);
      this.bytes[next - 1] = 0;
      return [address, array.length];
    });
  }

  /**
   * @param {number} start
   * @returns {import("./contracts.js").Picture | null}
   */
  picture(start) {
    const picture = this.json(start);
    /** @param {import("./contracts.js").Sprite} sprite */
    const onScreen = (sprite) =>
      sprite.width === undefined
        ? null
        : {
            ...sprite,
            x: sprite.x / 256 - SCREEN.SPRITE_LEFT,
            y: sprite.y / 256 - SCREEN.SPRITE_TOP,
          };
    return (
      picture && {
        ...picture,
        sprites: picture.sprites.map(onScreen),
        cells: this.bytes.slice(picture.cells, picture.cells + picture.columns * picture.rows),
      }
    );
  }

  /**
   * @param {number} address
   * @returns {import("./contracts.js").Voice}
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
