// The level editor. After every change it writes the draft as a level's text, and the checker that
// `twobit level` uses reads that.
import { EDGE, HEADINGS } from "../contracts.js";
import { clamp } from "../draw/pen.js";
import { Library } from "../library.js";
import { element, elementOf, make, onClick, setText } from "../ui/dom.js";
import { download, shareLink } from "../ui/share.js";
import { TOOLS, drawBoard, toolOf } from "./board.js";
import { Draft, GROUND, STARTS } from "./draft.js";

/** @import { Point, Reading } from "../contracts.js" */

const DRAFT_KEY = "editor.draft";
const MAX_UNDOS = 200;
const ARROW_KEYS = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"];

export class Editor {
  #page;
  #dialog = elementOf("editor", HTMLDialogElement);
  #canvas = elementOf("board", HTMLCanvasElement);
  #form = elementOf("level-form", HTMLFormElement);
  #draft = new Draft();
  /** @type {string[]} Texts of the draft. The last is as it stands. */
  #past = [];
  /** @type {string[]} */
  #future = [];
  /** @type {Partial<Reading>} */
  #reading = {};
  /** @type {import("../draw/painter.js").Painter | undefined} */
  #painter;
  #cursor = { x: 0, y: 0 };
  /** The stored level that Save replaces. */
  #savedKey = "";
  #isTrying = false;

  /** @param {import("../main.js").Page} page */
  constructor(page) {
    this.#page = page;
    new ResizeObserver(() => this.#draw()).observe(element("easel"));
    this.#listenToPointer();
    this.#listenToKeys();
    this.#listenToForm();
    onClick("undo", () => this.#travel(false));
    onClick("redo", () => this.#travel(true));
    onClick("new-level", () => this.open({ key: "", text: new Draft().text }));
    /** @type {(id: string, act: (level: Reading) => string | void) => void} */
    const withLevel = (id, act) =>
      onClick(id, () => {
        const level = page.machine.readLevel(this.#draft.text, "My level");
        this.#tell(level.cause ? `Not yet: ${level.cause}.` : (act(level) ?? ""));
      });
    withLevel("try", () => this.#try());
    withLevel("save", (level) => this.#save(level));
    withLevel("download-level", ({ name, text }) => download(`${name}.nsnake`, text));
    withLevel("share-level", ({ text }) => void shareLink("level", text));
  }

  /** @param {{key: string, text: string}} [level] Without one, it goes on with the last draft. */
  open(level) {
    this.#page.pause();
    if (this.#past.length === 0) {
      this.#makeTools();
      this.#past = [this.#page.store.read(DRAFT_KEY) ?? new Draft().text];
    }
    this.#savedKey = level?.key ?? this.#savedKey;
    this.#draft = new Draft(level?.text ?? this.#past.at(-1));
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
    this.#commit();
  }

  /**
   * Leaving a trial leads back here.
   * @param {import("../contracts.js").Scene} scene
   */
  follow({ scene }) {
    if (this.#isTrying && scene !== "play") {
      // The menus have taken over the trial's level, and must forget it.
      this.#isTrying = false;
      this.#page.machine.reopen();
      this.open();
    }
  }

  // ## Changing the draft
  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  get #symbol() {
    const symbols = this.#field("tool").value;
    return symbols[Math.min(Number(this.#field("number").value), symbols.length - 1)];
  }

  /** @type {(cell: Point, symbol: string, isFirst: boolean) => void} */
  #paint(cell, symbol, isFirst) {
    if (isFirst && STARTS.includes(symbol) && this.#draft.grid[cell.y][cell.x] === symbol) {
      this.#draft.turn(symbol);
    }
    this.#cursor = cell;
    this.#draft.paint(cell, symbol, {
      x: this.#field("across").checked,
      y: this.#field("down").checked,
    });
  }

  /** Ends one step of what can be undone. */
  #commit() {
    const { text, keys, columns, rows } = this.#draft;
    if (text !== this.#past.at(-1)) {
      this.#past = [...this.#past.slice(-MAX_UNDOS), text];
      this.#future = [];
    }
    this.#page.store.write(DRAFT_KEY, text, false);
    this.#cursor = {
      x: Math.min(this.#cursor.x, columns - 1),
      y: Math.min(this.#cursor.y, rows - 1),
    };
    const values = { ...keys, columns, rows };
    for (const input of this.#form.querySelectorAll("#level-keys [name]")) {
      const { name, type, value } = /** @type {HTMLInputElement} */ (input);
      const said = `${values[/** @type {"rows"} */ (name)] ?? ""}`;
      Object.assign(
        input,
        type === "checkbox" ? { checked: said.includes(value) } : { value: said },
      );
    }
    const { cause, warnings = [] } = (this.#reading = this.#page.machine.readLevel(
      text,
      "My level",
    ));
    const remarks = cause
      ? [`It cannot be played yet: ${cause}`]
      : warnings.map((warning) => warning.text);
    element("warnings").replaceChildren(...remarks.map((remark) => make("li", {}, remark)));
    element("undo").ariaDisabled = `${this.#past.length < 2}`;
    element("redo").ariaDisabled = `${this.#future.length === 0}`;
    this.#tell("");
    this.#draw();
  }

  /** @param {boolean} isForward */
  #travel(isForward) {
    const [from, to] = isForward ? [this.#future, this.#past] : [this.#past, this.#future];
    if (from.length > (isForward ? 0 : 1)) {
      to.push(...from.splice(-1));
      this.#draft = new Draft(this.#past.at(-1));
      this.#past.splice(-1, 1, this.#draft.text);
      this.#commit();
    }
  }

  #try() {
    const why = this.#page.machine.tryLevel();
    this.#isTrying = why === "";
    if (this.#isTrying) {
      this.#dialog.close();
    }
    return why;
  }

  /** @param {Reading} level */
  #save(level) {
    const why = this.#page.library.addLevel(level, this.#savedKey);
    this.#savedKey = why === "" ? Library.keyOf(level) : this.#savedKey;
    return why === "" ? "Saved under Your levels." : `Not saved: ${why}.`;
  }

  // ## Showing it
  /** @param {string} text */
  #tell(text) {
    setText(element("editor-status"), text);
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = element("easel");
    if (width > 0 && height > 0) {
      const cursor =
        document.activeElement === this.#canvas && document.body.dataset.input === "keys"
          ? this.#cursor
          : undefined;
      this.#painter = drawBoard(this.#canvas, { width, height }, this.#draft, {
        cursor,
        warnings: this.#reading.warnings,
      });
      this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    }
  }

  #makeTools() {
    const tools = Object.entries(TOOLS).map(([name, symbols], i) => {
      const canvas = make("canvas");
      const sample = { grid: [[symbols[0]]], headings: ["right"], keys: {} };
      drawBoard(canvas, { width: 32, height: 32 }, sample, { edge: EDGE.NONE });
      const radio = make("input", { type: "radio", name: "tool", value: symbols });
      radio.checked = i === 0;
      return make("label", { title: name }, radio, canvas, make("span", {}, name));
    });
    element("palette").replaceChildren(...tools);
  }

  // ## Input
  #listenToPointer() {
    /** @type {Point | undefined} */
    let last;
    let symbol = GROUND;
    /** @param {PointerEvent} event */
    const stroke = ({ offsetX, offsetY }) => {
      const to =
        this.#painter?.cellAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio) ??
        this.#cursor;
      const from = last ?? to;
      // A quick stroke skips cells, so the line between two of its points is filled in.
      const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
      for (let step = Math.min(steps, 1); step <= steps; step++) {
        const share = steps === 0 ? 0 : step / steps;
        const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share].map(
          Math.round,
        );
        this.#paint({ x, y }, symbol, last === undefined);
      }
      if (steps > 0 || last === undefined) {
        this.#draw();
      }
      last = to;
    };
    this.#canvas.addEventListener("pointerdown", (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      symbol = event.button === 0 ? this.#symbol : GROUND;
      last = undefined;
      stroke(event);
    });
    this.#canvas.addEventListener(
      "pointermove",
      (event) => last && event.isPrimary && stroke(event),
    );
    this.#canvas.addEventListener("lostpointercapture", () => {
      last = undefined;
      this.#commit();
    });
    this.#canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #listenToKeys() {
    this.#dialog.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("#level-keys *");
      if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key) && !isTyping) {
        event.preventDefault();
        this.#travel(event.shiftKey || event.key === "y");
      }
    });
    this.#canvas.addEventListener("focus", () => this.#draw());
    this.#canvas.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey, metaKey } = event;
      const step = HEADINGS[ARROW_KEYS.indexOf(key)];
      const typed = key.length === 1 && toolOf(key).name !== "" ? key : undefined;
      const paints = key === " " || key === "Enter" || (step && shiftKey);
      const symbol = paints ? this.#symbol : /^(Delete|Backspace)$/.test(key) ? GROUND : typed;
      if (ctrlKey || metaKey || (step ?? symbol) === undefined) {
        return;
      }
      event.preventDefault();
      document.body.dataset.input = "keys";
      const x = clamp(this.#cursor.x + (step?.x ?? 0), 0, this.#draft.columns - 1);
      const y = clamp(this.#cursor.y + (step?.y ?? 0), 0, this.#draft.rows - 1);
      this.#cursor = { x, y };
      if (symbol !== undefined) {
        this.#paint(this.#cursor, symbol, true);
      }
      this.#commit();
      const { name, number } = toolOf(this.#draft.grid[y][x]);
      this.#tell(
        `Column ${x + 1}, row ${y + 1}: ${name === "Erase" ? "ground" : name} ${number || ""}`,
      );
    });
  }

  #listenToForm() {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    element("level-keys").addEventListener("change", ({ target }) => {
      const { name, type, min, max, value } = /** @type {HTMLInputElement} */ (target);
      const draft = this.#draft;
      const number = clamp(Math.round(Number(value)), Number(min), Number(max));
      if (name === "columns" || name === "rows") {
        draft.resize(
          name === "columns" ? number : draft.columns,
          name === "rows" ? number : draft.rows,
        );
      } else if (type === "number" && value !== "") {
        draft.keys[name] = `${number}`;
      } else {
        draft.keys[name] = new FormData(this.#form).getAll(name).join(" ");
      }
      this.#commit();
    });
  }
}
