// The level editor. After every change it writes the draft as a level's text, and the checker that
// `twobit level` uses reads that. The library saves it, even while it cannot be played.
import { EDGE, HEADINGS } from "../contracts.js";
import { clamp } from "../draw/pen.js";
import { commandNameOf, isChord } from "../input/keyboard.js";
import { UNNAMED, freeName } from "../library.js";
import { element, elementOf, make, onClick, setText } from "../ui/dom.js";
import { download, shareLink } from "../ui/share.js";
import { TOOLS, drawBoard, inEditorWords, toolOf } from "./board.js";
import { Draft, GROUND, STARTS } from "./draft.js";
import { Easel } from "./easel.js";

/** @import { Point, Reading } from "../contracts.js" */
/** @import { Entry } from "../library.js" */

const MAX_UNDOS = 200;
const ARROW_KEYS = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"];

/** Where the level stands: in a word, and with what to do about it. */
const STANDING = {
  untouched: ["", ""],
  saved: ["Saved", ""],
  unsaved: [
    "Not saved",
    "This browser's storage is full or blocked. Download the level, or make room under Levels.",
  ],
  deleted: ["Deleted", "Another tab has deleted this level. If you change it, it is saved again."],
};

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
  /** @type {Reading["warnings"]} What is wrong with it. One is on show at a time. */
  #remarks = [];
  #remarkShown = 0;
  #easel = new Easel({
    draw: (box) => this.#drawBoard(box),
    paint: (cells, isFirst, erases) =>
      cells.forEach((cell, i) =>
        this.#paint(cell, erases ? GROUND : this.#symbol, isFirst && i === 0),
      ),
    keepStroke: () => this.#commit(),
    dropStroke: () => {
      this.#draft = new Draft(this.#past.at(-1));
      this.#show();
    },
  });
  #cursor = { x: 0, y: 0 };
  /** @type {Entry | undefined} As last read or saved. A new level has none until it changes. */
  #entry;
  /** @type {EventTarget | null} The field whose keystrokes make the last step. */
  #typedIn = null;
  #isTrying = false;

  /** @param {import("../main.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.#listenToKeys();
    this.#listenToForm();
    onClick("undo", () => this.#travel(false));
    onClick("redo", () => this.#travel(true));
    onClick("warnings", () => this.#pointOut(this.#remarkShown + 1));
    onClick("new-level", () => this.#load(undefined));
    /** @type {(id: string, act: () => string | void) => void} */
    const ifPlayable = (id, act) =>
      onClick(id, () => {
        const why = this.#reading.cause ?? act();
        if (why) {
          this.#showRemarks(why);
          this.#pointOut(0);
          element("warnings").focus();
        }
      });
    ifPlayable("try", () => this.#try());
    ifPlayable("share-level", () => void shareLink("level", `${this.#reading.text}`));
    onClick("download-level", () => {
      const { name = this.#entry?.name, text = this.#draft.text } = this.#reading;
      download(`${name}.nsnake`, text);
    });

    page.library.addEventListener("change", () => this.#dialog.open && this.#catchUp());
    // A stroke may be under way, and a phone may discard a hidden page without a word.
    document.addEventListener("visibilitychange", () => this.#dialog.open && this.#commit());
  }

  /** @param {Entry} [level] Without one, it goes on with the one that was last edited. */
  open(level) {
    const { library } = this.#page;
    this.#page.pause();
    if (this.#past.length === 0) {
      this.#makeTools();
    }
    if (!this.#dialog.open) {
      this.#dialog.showModal();
    }
    const own = this.#entry && library.current(this.#entry);
    const isStillNew = this.#past.length > 0 && this.#entry === undefined;
    const wanted = level ?? own ?? (isStillNew ? undefined : library.lastEdited);
    if (wanted !== undefined && wanted.key === this.#entry?.key) {
      this.#show();
    } else {
      this.#load(wanted);
    }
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

  // ## Which level
  /** @param {Entry | undefined} level None makes a new one. */
  #load(level) {
    this.#entry = level;
    this.#draft = new Draft(level?.text);
    if (level === undefined) {
      this.#draft.keys.name = freeName(UNNAMED, this.#page.library.levels);
    }
    this.#past = [this.#draft.text];
    this.#future = [];
    this.#typedIn = null;
    this.#easel.showAll();
    this.#show();
  }

  /** Shows what another tab has made of the level, unless a stroke is under way here. */
  #catchUp() {
    const current = this.#entry && this.#page.library.current(this.#entry);
    if (current && current.key !== this.#entry?.key && this.#draft.text === this.#past.at(-1)) {
      this.#load(current);
    } else {
      this.#showRemarks();
    }
  }

  get #standing() {
    const { library } = this.#page;
    if (this.#entry === undefined) {
      return STANDING.untouched;
    }
    const current = library.current(this.#entry);
    return !current ? STANDING.deleted : STANDING[library.isSaved(current) ? "saved" : "unsaved"];
  }

  // ## Changing the draft
  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  get #symbol() {
    return this.#numbered(this.#field("tool").value);
  }

  /** @param {string} symbols A tool's. */
  #numbered(symbols) {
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

  /**
   * Ends one step of what can be undone. All that is typed in one visit to a field is one step.
   * @param {EventTarget | null} typedIn
   */
  #commit(typedIn = null) {
    const { text } = this.#draft;
    if (text !== this.#past.at(-1)) {
      const isSameStep = typedIn !== null && typedIn === this.#typedIn;
      this.#past = [...this.#past.slice(-MAX_UNDOS, isSameStep ? -1 : undefined), text];
      this.#future = [];
      this.#typedIn = typedIn;
      this.#entry = this.#page.library.edit(this.#entry, text);
    }
    this.#typedIn = typedIn && this.#typedIn;
    this.#show(typedIn);
  }

  /** @param {boolean} isForward */
  #travel(isForward) {
    const [from, to] = isForward ? [this.#future, this.#past] : [this.#past, this.#future];
    if (from.length > (isForward ? 0 : 1)) {
      to.push(...from.splice(-1));
      this.#draft = new Draft(this.#past.at(-1));
      this.#past.splice(-1, 1, this.#draft.text);
      this.#entry = this.#page.library.edit(this.#entry, this.#draft.text);
      this.#commit();
    }
  }

  #try() {
    const why = this.#page.machine.playLevel(this.#draft.text, UNNAMED, true);
    this.#isTrying = why === "";
    if (this.#isTrying) {
      this.#dialog.close();
    }
    return why;
  }

  // ## Showing it
  /** @param {EventTarget | null} typedIn A field to leave as it is. */
  #show(typedIn = null) {
    const { text, keys, columns, rows } = this.#draft;
    this.#cursor = {
      x: Math.min(this.#cursor.x, columns - 1),
      y: Math.min(this.#cursor.y, rows - 1),
    };
    const values = { ...keys, columns, rows };
    for (const input of this.#form.querySelectorAll("#level-keys [name]")) {
      const { name, type, value } = /** @type {HTMLInputElement} */ (input);
      const said = `${values[/** @type {"rows"} */ (name)] ?? ""}`;
      if (input !== typedIn) {
        Object.assign(
          input,
          type === "checkbox" ? { checked: said.includes(value) } : { value: said },
        );
      }
    }
    this.#reading = this.#page.machine.readLevel(text, UNNAMED);
    element("undo").ariaDisabled = `${this.#past.length < 2}`;
    element("redo").ariaDisabled = `${this.#future.length === 0}`;
    this.#showRemarks();
    this.#tell("");
  }

  /** @param {string} [refusal] Why it cannot be played. */
  #showRemarks(refusal = this.#reading.cause) {
    const [word, advice] = this.#standing;
    const { x, y, warnings = [] } = this.#reading;
    const before = JSON.stringify(this.#remarks);
    this.#remarks = [
      { text: refusal ? `It cannot be played yet: ${refusal}` : "", x, y },
      { text: advice },
      ...warnings,
    ].filter(({ text }) => text !== "");
    setText(element("standing"), word);
    element("standing").classList.toggle("bad", advice !== "");
    this.#showRemark(JSON.stringify(this.#remarks) === before ? this.#remarkShown : 0);
  }

  /** @param {number} index */
  #showRemark(index) {
    const count = this.#remarks.length;
    this.#remarkShown = index % count || 0;
    const [words, place] = element("warnings").children;
    element("warnings").hidden = count === 0;
    setText(words, inEditorWords(this.#remarks[this.#remarkShown]?.text ?? ""));
    setText(place, count > 1 ? `${this.#remarkShown + 1} of ${count} ›` : "");
    this.#easel.draw();
  }

  /** @param {number} index Of a remark. */
  #pointOut(index) {
    this.#showRemark(index);
    const { x, y } = this.#remarks[this.#remarkShown] ?? {};
    if (x !== undefined && y !== undefined) {
      this.#easel.reveal((this.#cursor = { x, y }));
    }
  }

  /** @param {string} text */
  #tell(text) {
    setText(element("editor-status"), text);
  }

  /** @param {{width: number, height: number}} box */
  #drawBoard(box) {
    const hasKeys =
      document.activeElement === this.#canvas && document.body.dataset.input === "keys";
    return drawBoard(this.#canvas, box, this.#draft, {
      cursor: hasKeys ? this.#cursor : undefined,
      warning: this.#remarks[this.#remarkShown],
    });
  }

  #makeTools() {
    const tools = Object.entries(TOOLS).map(([name, symbols], i) => {
      const radio = make("input", { type: "radio", name: "tool", value: symbols });
      radio.checked = i === 0;
      return make("label", { title: name }, radio, make("canvas"), make("span", {}, name));
    });
    element("palette").replaceChildren(...tools);
    this.#drawTools();
  }

  /** Each shows what it will paint, with the number that is chosen. */
  #drawTools() {
    const canvases = element("palette").querySelectorAll("canvas");
    Object.values(TOOLS).forEach((symbols, i) => {
      const sample = { grid: [[this.#numbered(symbols)]], headings: this.#draft.headings, keys: {} };
      drawBoard(canvases[i], { width: 32, height: 32 }, sample, { edge: EDGE.NONE });
    });
  }

  // ## Input
  #listenToKeys() {
    this.#dialog.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("#level-keys *");
      const name = commandNameOf(event);
      if (isChord(event) && !event.altKey && /^[zy]$/.test(name) && !isTyping) {
        event.preventDefault();
        this.#travel(event.shiftKey || name === "y");
      }
    });
    this.#canvas.addEventListener("focus", () => this.#easel.draw());
    this.#canvas.addEventListener("keydown", (event) => {
      const { key, shiftKey } = event;
      const step = HEADINGS[ARROW_KEYS.indexOf(key)];
      const typed = key.length === 1 && toolOf(key).name !== "" ? key : undefined;
      const paints = key === " " || key === "Enter" || (step && shiftKey);
      const symbol = paints ? this.#symbol : /^(Delete|Backspace)$/.test(key) ? GROUND : typed;
      if (isChord(event) || (step ?? symbol) === undefined) {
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
      this.#easel.reveal(this.#cursor);
      const { name, number } = toolOf(this.#draft.grid[y][x]);
      this.#tell(
        `Column ${x + 1}, row ${y + 1}: ${name === "Erase" ? "ground" : name} ${number || ""}`,
      );
    });
  }

  #listenToForm() {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    element("numbers").addEventListener("change", () => this.#drawTools());
    element("level-keys").addEventListener("input", (event) => this.#take(event, false));
    element("level-keys").addEventListener("change", (event) => this.#take(event, true));
  }

  /**
   * Takes a field's value as it is typed. But the first digit of 30 must not crop the level, so a
   * size grows at once, and shrinks only when the typing is done. One that is too small is a slip.
   * @type {(event: Event, isDone: boolean) => void}
   */
  #take({ target }, isDone) {
    const { name, type, min, max, value } = /** @type {HTMLInputElement} */ (target);
    const draft = this.#draft;
    const number = clamp(Math.round(Number(value)), Number(min), Number(max));
    if (name === "columns" || name === "rows") {
      const isTaken = Number(value) >= Number(min) && (isDone || number > draft[name]);
      const size = isTaken ? number : draft[name];
      draft.resize(name === "columns" ? size : draft.columns, name === "rows" ? size : draft.rows);
    } else if (type === "number" && value !== "") {
      draft.keys[name] = `${number}`;
    } else {
      draft.keys[name] = new FormData(this.#form).getAll(name).join(" ");
    }
    this.#commit(target);
    if (isDone) {
      this.#commit();
    }
  }
}
