// The numbers that the C headers define, and the shapes of what `describe.c` writes.

/**
 * @typedef {object} Input What the people did during one frame, as in `pad.h`.
 * @property {number[]} held
 * @property {number[]} pressed
 *
 * @typedef {object} Choice
 * @property {number} min
 * @property {number} max
 * @property {number} value
 * @property {boolean} isNumber Whether it may be typed.
 * @property {string[]} names Of all its values, unless it is a number.
 *
 * @typedef {object} Line
 * @property {"plain" | "warning" | "heading" | "share" | "link" | "locked" | "button" | "choice" | "field"
 *   | "initials"} style
 * @property {string} text A line break parts a label from its value.
 * @property {number[]} pictures What tells its picture, or each of its values', from all others; or 0.
 * @property {Choice} [choice]
 * @property {number[][]} [qrCode] Of a link: rows of modules, where 1 is dark.
 *
 * @typedef {object} Seat
 * @property {string} player "human", "easy" and so on.
 * @property {string} name Empty unless it has one of its own.
 *
 * @typedef {object} Scene What is on screen, apart from the picture.
 * @property {"home" | "title" | "page" | "play"} scene
 * @property {"menu" | "typing" | "playing" | "watching" | "replaying" | "demo"} activity
 * @property {string} title The game's.
 * @property {string} mode
 * @property {string} summary The mode's.
 * @property {boolean} isHeld Whether buttons are held, as for a paddle, and not queued as turns.
 * @property {number} buttons Those that the mode has a use for.
 * @property {boolean} hasTeams
 * @property {boolean} isOver
 * @property {string} level The name of the one in play.
 * @property {boolean} isWaiting For an arrow, to start.
 * @property {string} boast A line about the game that has just ended.
 * @property {Seat[]} seats
 * @property {number[]} people The seats that are played here.
 * @property {number} best The score to beat.
 * @property {string} bestLabel
 * @property {string} message
 * @property {string} note
 * @property {Line[]} lines
 * @property {number} cursor
 * @property {number} caret
 * @property {boolean} hasSound
 * @property {boolean} isGameBoy Whether that look is chosen.
 *
 * @typedef {object} Sprite In pixels of a screen of 160x144.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} role
 * @property {boolean} isRound
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number, isDashed: boolean}} Stripe
 * @typedef {Point & {kind: number, seat: number}} Effect
 * @typedef {{kind: number, label: string, detail: number, value: number, isGauge?: boolean,
 *   isOut?: boolean}} Stat
 * @typedef {{seat: number, y?: number, cells: [at: number, kind: number][]}} Ghost
 *
 * @typedef {object} Picture A game at one moment, as in `view.h`.
 * @property {boolean} isPlain
 * @property {boolean} hasSprites
 * @property {boolean} hasLargeScore
 * @property {Stripe[]} stripes
 * @property {(Sprite | null)[]} sprites
 * @property {number} columns
 * @property {number} rows
 * @property {number} edge
 * @property {Uint8Array} cells
 * @property {Ghost} [ghost]
 * @property {Effect[]} effects
 * @property {Stat[]} stats
 * @property {number} count
 * @property {number} stepFrames How long this step lasts, or 0 if the match does not set the pace.
 * @property {number[]} turns The arrow that each seat has asked for and not yet followed, or 0.
 *
 * @typedef {object} Inspection The game on screen.
 * @property {string} game
 * @property {string} mode
 * @property {string} result
 * @property {boolean} hasStepped In the last frame.
 * @property {number} seed
 * @property {number} record
 * @property {number[]} score
 * @property {string} checksum
 *
 * @typedef {object} Reading What the checker makes of a level.
 * @property {string} [fault] Why it is refused, with the line. It then has only the next three.
 * @property {string} [cause]
 * @property {number} [x] Of the cell that is to blame, if one is.
 * @property {number} [y]
 * @property {string} name
 * @property {string} text As twobit writes it.
 * @property {{text: string, x?: number, y?: number}[]} warnings
 *
 * @typedef {object} Voice As in `art.h`.
 * @property {number} wave
 * @property {number} volume
 * @property {number} decay
 * @property {{pitch: number, frames: number}[]} notes
 */

/** A Game Boy's frame in milliseconds: 70,224 cycles at 4,194,304 Hz. */
export const FRAME_TIME = (1000 * 70224) / 4194304;

// pad.h
export const SEATS = 4;
export const PAD = { RIGHT: 1, LEFT: 2, UP: 4, DOWN: 8, A: 16, B: 32, SELECT: 64, START: 128 };

/** The four arrows, in the order of their bits. */
export const HEADINGS = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];

// view.h
export const SCREEN = {
  WIDTH: 160,
  HEIGHT: 144,
  SPRITE_LEFT: 8,
  SPRITE_TOP: 16,
  CELL: 8,
  FIELD_TOP: 8,
};
export const EDGE = { WRAPS: 0, SOLID: 1, NONE: 2 };
export const PAIRS = 4;
export const KIND = {
  EMPTY: 0,
  FRUIT: 1,
  BONUS: 2,
  WALL: 3,
  BLOCK: 4,
  WARNING: 5,
  KEY: 6,
  DOOR: 10,
  SHRINK: 14,
  SLOW: 15,
  GHOST: 16,
  LIFE: 17,
  WARP: 18,
  EXIT: 22,
  BRICK: 26,
  BODY: 0x80,
};
export const PART = { HEAD: 0x10, CRASHED_HEAD: 0x14 };
export const STAT = {
  SCORE: 0,
  LIVES: 1,
  GOAL: 2,
  TARGET: 3,
  SIZE: 4,
  BONUS: 5,
  SLOW: 6,
  PASS: 7,
  TIME: 8,
  STAR_TIME: 9,
  LEAD: 10,
};
export const EFFECT = { BOUNCE: 0, HIT: 1, EAT: 2, BONUS: 3, POINT: 4, CRASH: 5, WARP: 6 };
export const CHANGED = {
  SPRITES: 1,
  CELLS: 2,
  STATS: 4,
  COUNT: 8,
  LINES: 16,
  FIELD: 32,
  SCENE: 64,
  EVENTS: 128,
};

/** @param {number} kind */
export const bodySeat = (kind) => (kind >> 5) & 3;
/** @param {number} kind */
export const bodyPart = (kind) => kind & 0x1f;
