// Draws a draft with the game's own painter, and adds what only its maker sees.
import { EDGE, KIND, PAIRS, PART } from "../contracts.js";
import { Painter } from "../draw/painter.js";
import { capitalized } from "../ui/dom.js";
import { CORAL, NIGHT, SLATE, TURN, WHITE, YELLOW, disc, roundedBox, stroke, write } from "../draw/pen.js";
import { HEADING_WORDS, STARTS } from "./draft.js";

/** @import { Point } from "../contracts.js" */

/** Each tool's name, and its symbol; or one for each number, where several can be told apart. */
export const TOOLS = {
  Wall: "#",
  Erase: ".",
  Start: STARTS,
  Apple: "*",
  "No apples": ",",
  Key: "abcd",
  Door: "ABCD",
  Warp: "RSTUVWXYZ",
  "Warp exit": "rstuvwxyz",
  "Random warp": "Q",
  Shrink: "-",
  Slow: "~",
  "Pass through": "%",
  Life: "+",
};

/** @param {string} symbol */
export function toolOf(symbol) {
  const [name = "", symbols = ""] =
    Object.entries(TOOLS).find(([, own]) => own.includes(symbol)) ?? [];
  return { name, number: symbols.length > 1 ? symbols.indexOf(symbol) + 1 : 0 };
}

/** @param {string} text The checker's, which speaks of a file's symbols and columns. */
export const inEditorWords = (text) =>
  capitalized(
    text
      .replace(/(?:the |an )?(\w+) '(\w)'/g, (_, thing, symbol) => `${thing} ${toolOf(symbol).number}`)
      .replace(/, (in|from) column .*/, "")
      .replace("the grid", "the level"),
  );

/** @type {(symbol: string, headings: string[]) => number} */
function kindOf(symbol, headings) {
  const { name, number } = toolOf(symbol);
  const seat = number - 1;
  const pair = symbol.charCodeAt(0) % PAIRS;
  /** @type {Record<string, number | undefined>} */
  const kinds = {
    Wall: KIND.WALL,
    Start: KIND.BODY | (seat << 5) | (PART.HEAD + HEADING_WORDS.indexOf(headings[seat])),
    Apple: KIND.FRUIT,
    Key: KIND.KEY + seat,
    Door: KIND.DOOR + seat,
    Warp: KIND.WARP + pair,
    "Warp exit": KIND.EXIT + pair,
    "Random warp": KIND.WARP + pair,
    Shrink: KIND.SHRINK,
    Slow: KIND.SLOW,
    "Pass through": KIND.GHOST,
    Life: KIND.LIFE,
  };
  return kinds[name] ?? KIND.EMPTY;
}

/**
 * Returns the painter, which knows where the cells are.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} box In the page's pixels.
 * @param {{grid: string[][], headings: string[], keys: Record<string, string>}} draft
 * @param {{cursor?: Point, warning?: Partial<Point>, edge?: number}} marks
 */
export function drawBoard(canvas, box, { grid, headings, keys }, { cursor, warning, edge }) {
  const symbols = grid.flat();
  const kinds = new Map([...new Set(symbols)].map((symbol) => [symbol, kindOf(symbol, headings)]));
  const painter = new Painter(canvas, {
    ...{ isPlain: false, hasSprites: false, hasLargeScore: false, count: 0, stepFrames: 1 },
    ...{ stripes: [], sprites: [], effects: [], stats: [], turns: [] },
    columns: grid[0].length,
    rows: grid.length,
    edge: edge ?? (keys.walls === "on" ? EDGE.SOLID : EDGE.WRAPS),
    cells: Uint8Array.from(symbols, (symbol) => kinds.get(symbol) ?? KIND.EMPTY),
  });
  painter.isStill = true;
  painter.fit(box.width * devicePixelRatio, box.height * devicePixelRatio);
  painter.draw(0);

  const pen = painter.penInCells();
  symbols.forEach((symbol, at) => {
    const [x, y] = [at % grid[0].length, Math.floor(at / grid[0].length)];
    if (symbol === ",") {
      roundedBox(pen, SLATE.dark, [x + 0.2, y + 0.2, 0.6, 0.6], 0.15);
    }
    if (/\w/.test(symbol)) {
      disc(pen, "#000c", x + 0.82, y + 0.82, 0.2);
      write(pen, WHITE.main, `${toolOf(symbol).number || "?"}`, x + 0.82, y + 0.82, 0.34);
    }
  });
  if (warning?.x !== undefined && warning.y !== undefined) {
    // It has to be found on the largest level too.
    const radius = Math.max(0.8, grid[0].length / 40);
    const ring = new Path2D();
    ring.arc(warning.x + 0.5, warning.y + 0.5, radius, 0, TURN);
    stroke(pen, NIGHT, ring, radius * 0.4);
    stroke(pen, CORAL.main, ring, radius * 0.22);
  }
  if (cursor !== undefined) {
    const frame = new Path2D();
    frame.roundRect(cursor.x + 0.06, cursor.y + 0.06, 0.88, 0.88, 0.15);
    stroke(pen, YELLOW.main, frame, 0.12);
  }
  return painter;
}
