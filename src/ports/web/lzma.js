// Unpacks the wasm module, which `xz --format=lzma --lzma1=lp=0,pb=0` has packed. Browsers have no
// LZMA of their own, and with their gzip the page would be 8 KiB larger and past its limit.
//
// The stream is a row of literal bytes and of matches, which repeat what came a distance before.
// Each bit of it is range coded, with a probability that adapts to the bits seen in that context.

const HEADER_BYTES = 14;
const END_MARK = 0xffffffff;

// The state remembers what the last few items were. Below this, the last was a literal.
const AFTER_MATCH = 7;

// Each context has a block of probabilities. Those of literals come last.
const BLOCK = 0x400;
const [IS_MATCH, IS_REPEAT, IS_OLDER, IS_OLDEST, WHICH_OLDEST, IS_LONG] = [0, 1, 2, 3, 4, 5];
const [ALIGN, LOW_DISTANCE, SLOT, MATCH_LENGTH, REPEAT_LENGTH, LITERAL] = [6, 7, 8, 12, 16, 20];

/** @param {Uint8Array} packed */
function rangeDecoder(packed) {
  const probabilities = new Uint16Array((LITERAL + 256) * BLOCK).fill(1024);
  let next = HEADER_BYTES + 4;
  let range = 0xffffffff;
  let code = new DataView(packed.buffer, packed.byteOffset).getUint32(HEADER_BYTES);

  /** @param {number} [context] Without one, both values are as likely. */
  function bit(context, index = 0) {
    if (range < 2 ** 24) {
      range *= 256;
      code = code * 256 + packed[next++];
    }
    const at = (context ?? 0) * BLOCK + index;
    const bound = context === undefined ? range >>> 1 : (range >>> 11) * probabilities[at];
    const isSet = code >= bound;
    code -= isSet ? bound : 0;
    range = isSet && context !== undefined ? range - bound : bound;
    if (context !== undefined) {
      probabilities[at] += isSet ? -(probabilities[at] >> 5) : (2048 - probabilities[at]) >> 5;
    }
    return Number(isSet);
  }

  /** @type {(context: number, bits: number, isLowFirst?: boolean, base?: number) => number} */
  function number(context, bits, isLowFirst = false, base = 0) {
    let [path, reversed] = [1, 0];
    for (let i = 0; i < bits; i++) {
      path = 2 * path + bit(context, base + path);
      reversed |= (path & 1) << i;
    }
    return isLowFirst ? reversed : path - (1 << bits);
  }

  /** @param {number} context */
  const length = (context) =>
    !bit(context)
      ? 2 + number(context + 1, 3)
      : !bit(context, 1)
        ? 10 + number(context + 2, 3)
        : 18 + number(context + 3, 8);

  /** @param {number} count The match's length. */
  function distance(count) {
    const slot = number(SLOT + Math.min(count - 2, 3), 6);
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) * 2 ** bits;
    if (slot < 14) {
      return slot < 4 ? slot : base + number(LOW_DISTANCE, bits, true, base - slot);
    }
    let middle = 0;
    for (let i = 4; i < bits; i++) {
      middle = 2 * middle + bit();
    }
    return base + 16 * middle + number(ALIGN, 4, true);
  }

  return { bit, length, distance };
}

/** @param {Uint8Array} packed */
export function unpackLzma(packed) {
  const { bit, length, distance } = rangeDecoder(packed);
  const contextBits = packed[0];
  /** @type {number[]} */
  const bytes = [];
  const distances = [0, 0, 0, 0]; // the last four, each less one
  const repeated = () => bytes[bytes.length - 1 - distances[0]];

  // After a match, the byte that would have come next is a hint, until a bit differs from it.
  /** @param {boolean} hasHint */
  function literal(hasHint) {
    const context = LITERAL + ((bytes.at(-1) ?? 0) >> (8 - contextBits));
    let path = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const hint = hasHint ? (repeated() >> shift) & 1 : -1;
      path = 2 * path + bit(context, 0x100 * (hint + 1) + path);
      hasHint &&= hint === (path & 1);
    }
    return path & 0xff;
  }

  for (let state = 0; distances[0] !== END_MARK;) {
    const followsLiteral = state < AFTER_MATCH;
    let count = 0;
    if (!bit(IS_MATCH, state)) {
      bytes.push(literal(!followsLiteral));
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    } else if (!bit(IS_REPEAT, state)) {
      count = length(MATCH_LENGTH);
      distances.unshift(distance(count));
      distances.pop();
      state = followsLiteral ? 7 : 10;
    } else {
      const age = !bit(IS_OLDER, state)
        ? 0
        : !bit(IS_OLDEST, state)
          ? 1
          : 2 + bit(WHICH_OLDEST, state);
      distances.unshift(...distances.splice(age, 1));
      count = age === 0 && !bit(IS_LONG, state) ? 1 : length(REPEAT_LENGTH);
      state = !followsLiteral ? 11 : count === 1 ? 9 : 8;
    }
    while (count-- > 0 && distances[0] !== END_MARK) {
      bytes.push(repeated());
    }
  }
  return Uint8Array.from(bytes);
}
