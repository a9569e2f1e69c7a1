// The level that is being made: a grid of format 2's symbols, and its keys. docs/levels.md has both.
// Whether it is a good level is for the checker to say.

/** @import { Point } from "../contracts.js" */

export const GROUND = ".";
export const STARTS = "1234";
export const HEADING_WORDS = ["right", "left", "up", "down"];
const CLOCKWISE = ["right", "down", "left", "up"];

const BLANK = "name = My level\nsize = 20x17\ngoal = 10\nstart\n\n\n\n\n\n\n\n\n.....1\nend\n";

export class Draft {
  /** @type {Record<string, string>} All but the size and the headings. */
  keys = {};
  /** @type {string[][]} */
  grid;
  /** Of each start. */
  headings;

  /** @param {string} text As twobit or this class writes a level. */
  constructor(text = BLANK) {
    const lines = text.split("\n");
    const start = lines.indexOf("start");
    const pairs = lines.slice(0, start).map((line) => /^(\S+) = ?(.*)/s.exec(line)?.slice(1) ?? []);
    const {
      size = "20x17",
      headings = "",
      ...keys
    } = Object.fromEntries(pairs.filter(([key]) => key));
    this.keys = { ...keys, format: "2", hint: (keys.hint ?? "").replace(/\\([#;])/g, "$1") };
    this.headings = HEADING_WORDS.map((word, i) => headings.split(" ")[i] || word);
    /** @param {string} row */
    const cellsOf = (row) => [...row.replaceAll(" ", GROUND).replace("@", "1").replace("&", "2")];
    this.grid = lines.slice(start + 1, lines.lastIndexOf("end")).map(cellsOf);
    const [columns, rows] = size.split("x").map(Number);
    this.resize(Math.min(Math.abs(columns) || 20, 128), Math.min(Math.abs(rows) || 17, 96));
  }

  get columns() {
    return this.grid[0].length;
  }

  get rows() {
    return this.grid.length;
  }

  get text() {
    const rows = this.grid.map((row) => row.join(""));
    const placed = [...STARTS].findLastIndex((start) => rows.some((row) => row.includes(start)));
    const keys = {
      ...this.keys,
      hint: this.keys.hint.replace(/[#;]/g, "\\$&"),
      size: `${this.columns}x${this.rows}`,
      headings: this.headings.slice(0, placed + 1).join(" "),
    };
    const said = Object.entries(keys).filter(([, value]) => value.trim() !== "");
    return [...said.map((pair) => pair.join(" = ")), "start", ...rows, "end\n"].join("\n");
  }

  /** @type {(columns: number, rows: number) => void} */
  resize(columns, rows) {
    this.grid = Array.from({ length: rows }, (_, y) =>
      Array.from({ length: columns }, (_, x) => this.grid[y]?.[x] ?? GROUND),
    );
  }

  /**
   * A start or an exit is in one place only, so it moves there. Anything else is also painted in the
   * cell's mirror images, unless a start is there.
   * @type {(cell: Point, symbol: string, mirror: {x: boolean, y: boolean}) => void}
   */
  paint({ x, y }, symbol, mirror) {
    if (/[1-4r-z]/.test(symbol)) {
      this.grid = this.grid.map((row) => row.map((old) => (old === symbol ? GROUND : old)));
    } else {
      for (const row of [y, mirror.y ? this.rows - 1 - y : y]) {
        for (const column of [x, mirror.x ? this.columns - 1 - x : x]) {
          this.grid[row][column] = STARTS.includes(this.grid[row][column])
            ? this.grid[row][column]
            : symbol;
        }
      }
    }
    this.grid[y][x] = symbol;
  }

  /** @param {string} start */
  turn(start) {
    const seat = STARTS.indexOf(start);
    this.headings[seat] = CLOCKWISE[(CLOCKWISE.indexOf(this.headings[seat]) + 1) % 4];
  }
}
