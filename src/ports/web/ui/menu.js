// The shell's lines as a menu of real buttons. The shell's cursor and the browser's focus follow
// each other, so a keyboard, a gamepad, a pointer and a screen reader all use the one menu.
import { HEADINGS, PAD } from "../contracts.js";
import { dotted, element, make, openDialog, say, setChildren, setText } from "./dom.js";
import { WIDGETS, kindOf, partsOf } from "./widgets.js";

/** @import { Line, Scene } from "../contracts.js" */
/** @typedef {import("./widgets.js").Widget & {place: import("./widgets.js").Place}} Entry */

// A page may open before the server has said what belongs on it.
const FRAMES_TO_FILL_IN = 60;

/** @param {Line} line */
const spoken = (line) => line.text.replace("\n", ": ");

/** @param {Line[]} lines */
const wordsOf = (lines) =>
  lines.filter(({ style }) => style === "heading" || style === "plain").map(spoken);

/**
 * The group that each line stands in, if any: a grid of cards, a row of buttons, or the large button.
 * @param {Scene} scene
 * @param {number} opening Where the cursor was when the screen opened, from its end.
 */
function groupsOf({ lines, scene }, opening) {
  const kinds = lines.map(kindOf);
  const first = kinds.findIndex((kind) => !["heading", "plain", "warning", "share", "field"].includes(kind));
  /** @type {Record<Scene["scene"], (i: number) => boolean>} */
  const isLarge = {
    home: () => false,
    title: (i) => /^(Play|Continue)/.test(lines[i].text),
    page: (i) => i === first && i < lines.length - 1,
    play: (i) => i === lines.length - opening,
  };
  return kinds.map((kind, i) => {
    if (kind === "button" && !lines[i].text.includes("\n")) {
      return isLarge[scene](i) ? "main" : "buttons";
    }
    return kind === "card" || kind === "locked" ? "cards" : "";
  });
}

export class Menu {
  #machine;
  #frames;
  #panel = element("panel");
  #list = element("lines");
  #note = make("p", { class: "note" });
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();
  /** @type {Entry[]} By line. */
  #shown = [];
  /** @type {Line[]} */
  #lines = [];
  #screen = "";
  #cursor = -1;
  #opening = 0;
  #isMovingFocus = false;
  /** The frame in which this screen appeared. */
  openedAt = -Infinity;

  /**
   * @param {import("../machine.js").Machine} machine
   * @param {() => number} frames
   */
  constructor(machine, frames) {
    this.#machine = machine;
    this.#frames = frames;
    this.#list.addEventListener("focusin", ({ target }) => this.#pointAt(target));
    this.#list.addEventListener("pointermove", ({ target, movementX, movementY }) => {
      if (document.body.dataset.scene === "home" && (movementX || movementY)) {
        this.#pointAt(target);
      }
    });
  }

  get hasFocus() {
    return this.#panel.contains(document.activeElement);
  }

  /** @param {Scene} scene */
  show(scene) {
    const heading = scene.lines.find(({ style }) => style === "heading")?.text;
    const screen = [
      scene.scene,
      heading,
      scene.lines.at(-1)?.style,
      scene.scene === "title" && scene.title,
    ].join();
    const isNew = screen !== this.#screen;
    const hadFocus = this.hasFocus;
    if (isNew) {
      this.openedAt = this.#screen === "" ? -Infinity : this.#frames();
      this.#screen = screen;
      this.#opening = scene.lines.length - scene.cursor;
      this.#entries.clear();
      this.#groups.clear();
    }
    this.#panel.hidden = scene.lines.length === 0;
    this.#layOut(scene);
    if (isNew) {
      this.#panel.scrollTop = 0;
    }
    this.#announce(scene, isNew);
    const hasMoved = this.#cursor !== scene.cursor;
    const isOnOwnButton = document.activeElement?.matches("#panel .own");
    // To move the focus within a line may scroll it, and take a card from under a pressed button.
    const isStaying =
      this.#shown[scene.cursor]?.root.contains(document.activeElement) &&
      (document.activeElement?.matches("input") ||
        this.#lines[scene.cursor]?.text === scene.lines[scene.cursor].text);
    this.#cursor = scene.cursor;
    this.#lines = scene.lines;
    if (isNew || ((hasMoved || (hadFocus && !isOnOwnButton)) && !isStaying)) {
      this.focus();
    }
  }

  /** Gives the focus to the cursor's line, or to the game if there is no menu. */
  focus() {
    if (openDialog() !== undefined) {
      return;
    }
    const target = this.#shown[this.#cursor]?.focusTarget?.() ?? element("canvas");
    if (target !== document.activeElement) {
      this.#isMovingFocus = true;
      target.focus({ preventScroll: true });
      this.#isMovingFocus = false;
      if (document.body.dataset.input !== "pointer" || target.parentElement?.matches(".strip")) {
        target.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    }
  }

  /**
   * The shell knows only up and down. Among buttons that stand side by side, an arrow goes the way
   * that it points. Returns whether it did.
   * @param {number} button
   */
  steer(button) {
    const from = this.#shown[this.#machine.describe().cursor];
    const way = HEADINGS[Math.log2(button)];
    if (button > PAD.DOWN || !from?.root.matches(way.y === 0 ? "button" : ".card")) {
      return false;
    }
    const start = from.root.getBoundingClientRect();
    const steps = this.#shown
      .filter(
        ({ root, focusTarget }) => focusTarget && root.parentElement === from.root.parentElement,
      )
      .map(({ root, place }) => {
        const { x, y } = root.getBoundingClientRect();
        const [across, down] = [Math.round(x - start.x), Math.round(y - start.y)];
        return {
          place,
          ahead: across * way.x + down * way.y,
          aside: across * way.y + down * way.x,
        };
      });
    const next = steps
      .filter(({ ahead, aside }) => ahead > 8 && Math.abs(aside) < 8)
      .sort((a, b) => a.ahead - b.ahead)[0];
    if (next !== undefined) {
      this.#machine.pointAt(next.place.index);
    }
    return next !== undefined;
  }

  /** @param {EventTarget | null} target */
  #pointAt(target) {
    const index = this.#shown.findIndex(
      ({ root }) => target instanceof Node && root.contains(target),
    );
    if (
      !this.#isMovingFocus &&
      index >= 0 &&
      index !== this.#cursor &&
      this.#shown[index].focusTarget
    ) {
      this.#cursor = index;
      this.#machine.pointAt(index);
    }
  }

  /** @param {Scene} scene */
  #layOut(scene) {
    /** @type {Record<string, number>} */
    const counts = {};
    /** @param {string} name */
    const numbered = (name) => `${name} ${(counts[name] = (counts[name] ?? 0) + 1)}`;
    this.#shown = scene.lines.map((line, index) => {
      const kind = kindOf(line);
      const key = numbered(
        line.choice
          ? `${kind} ${partsOf(line).label}`
          : kind === "button"
            ? `${kind} ${line.text.includes("\n")}`
            : kind,
      );
      const place = { machine: this.#machine, index, frames: this.#frames };
      const entry = this.#entries.get(key) ?? { ...WIDGETS[kind](place), place };
      this.#entries.set(key, entry);
      entry.place.index = index;
      entry.update(line, scene);
      entry.root.classList.toggle(
        "pair",
        line.text.includes("\n") && (kind === "plain" || kind === "button"),
      );
      entry.root.classList.toggle("stars", /^[★☆]+$/.test(line.text));
      return entry;
    });

    /** @type {Map<HTMLElement, HTMLElement[]>} */
    const members = new Map();
    /** @type {HTMLElement[]} */
    const rows = [];
    groupsOf(scene, this.#opening).forEach((name, i, names) => {
      if (name !== "" && name !== names[i - 1]) {
        const key = numbered(`group ${name}`);
        const group = this.#groups.get(key) ?? make("div", { class: name });
        this.#groups.set(key, group);
        members.set(group, []);
        rows.push(group);
      }
      (name === "" ? rows : members.get(rows[rows.length - 1]))?.push(this.#shown[i].root);
    });
    members.forEach((children, group) => setChildren(group, children));

    // On a title screen, the note says what the chosen mode is.
    if (scene.note !== "" && rows.length > 0) {
      const gallery = rows.findIndex((row) => scene.scene === "title" && row.matches(".gallery"));
      rows.splice(gallery >= 0 ? gallery + 1 : rows.length, 0, this.#note);
      setText(this.#note, dotted(scene.note));
    }
    setChildren(this.#list, rows);
  }

  /** @type {(scene: Scene, isNew: boolean) => void} */
  #announce({ lines, cursor, note, scene, title }, isNew) {
    const [line, old] = [lines[cursor], this.#lines[cursor]];
    const words = wordsOf(lines.slice(0, cursor));
    const isFillingIn =
      scene === "page" &&
      this.#frames() - this.openedAt < FRAMES_TO_FILL_IN &&
      `${wordsOf(lines)}` !== `${wordsOf(this.#lines)}`;
    if ((isNew || isFillingIn) && lines.length > 0) {
      say([...(scene === "title" ? [title] : []), ...words].join(". ").replaceAll("!.", "!"));
    } else if (line?.choice && old?.choice && line.text !== old.text) {
      say(kindOf(line) === "gallery" && note !== "" ? `${spoken(line)}. ${note}` : spoken(line));
    }
  }
}
