// The list of the user's levels and campaigns, and of those that were deleted.
import { BETWEEN_LEVELS, MAX_DELETED, MAX_LISTED, UNNAMED } from "../library.js";
import { element, elementOf, icon, make, onClick, setText } from "../ui/dom.js";
import { play } from "../ui/files.js";
import { showNotice } from "../ui/notices.js";
import { drawBoard } from "./board.js";
import { Draft } from "./draft.js";

/** @import { Entry } from "../library.js" */

const PICTURE = { width: 64, height: 48 };

/** @type {(label: string, act: () => void, ...children: (Node | string)[]) => HTMLElement} */
function button(label, act, ...children) {
  const made = make("button", label === "" ? {} : { "aria-label": label }, ...children);
  made.onclick = act;
  return made;
}

/** @type {WeakMap<Element, () => void>} A list may be long, so a picture waits until it is seen. */
const drawings = new WeakMap();
const watcher = new IntersectionObserver((sightings) => {
  for (const { target } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    drawings.get(target)?.();
  }
});

/** @type {(entry: Entry, note: string) => Node[]} */
function faceOf({ name, text }, note) {
  const canvas = make("canvas", { "aria-hidden": true, ...PICTURE });
  drawings.set(canvas, () => drawBoard(canvas, PICTURE, new Draft(text.split(BETWEEN_LEVELS)[0]), {}));
  watcher.observe(canvas);
  return [
    make("span", { class: "picture" }, canvas),
    make("span", {}, make("span", {}, name), make("small", {}, note)),
  ];
}

export class Shelf {
  #page;
  #editor;
  #dialog = elementOf("shelf", HTMLDialogElement);

  /**
   * @param {import("../main.js").Page} page
   * @param {import("./editor.js").Editor} editor
   */
  constructor(page, editor) {
    const { library } = page;
    this.#page = page;
    this.#editor = editor;
    for (const id of ["my-levels", "other-levels"]) {
      onClick(id, () => {
        page.pause();
        this.#fill();
        this.#dialog.showModal();
      });
    }
    onClick("erase", () => {
      const { deleted } = library;
      if (confirm("Erase what you have deleted? This cannot be undone.")) {
        library.erase(deleted);
        this.#fill();
      }
    });
    setText(element("deleted-note"), `The last ${MAX_DELETED} are kept.`);
    library.addEventListener("change", () => this.#dialog.open && this.#fill());
  }

  #fill() {
    const { library } = this.#page;
    const buttons = () => [...this.#dialog.querySelectorAll("button")];
    const focused = buttons().findIndex((one) => one === document.activeElement);
    const listed = library.list();
    watcher.disconnect();
    const own = [...library.campaigns, ...library.levels];
    element("shelf-list").replaceChildren(...own.map((one) => this.#row(one, listed.has(one.key))));
    element("deleted-list").replaceChildren(...library.deleted.map((one) => this.#deletedRow(one)));
    (buttons()[focused] ?? buttons()[0]).focus({ preventScroll: true });
  }

  /** @type {(entry: Entry, isListed: boolean) => Node} */
  #row(entry, isListed) {
    const { library, machine } = this.#page;
    const { name, text, isCampaign, editedAt } = entry;
    const isUnfinished = !isListed && !isCampaign && "fault" in machine.readLevel(text, UNNAMED);
    const notes = [
      isCampaign && `A campaign of ${text.split(BETWEEN_LEVELS).length}`,
      editedAt > 0 &&
        new Date(editedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
      !library.isSaved(entry) && "Not saved: storage is full or blocked",
      isUnfinished && "Cannot be played yet",
      !isListed && !isUnfinished && `Not in the menus, which hold ${MAX_LISTED}`,
    ];
    const edit = () => {
      this.#dialog.close();
      this.#editor.open(entry);
    };
    const start = () => {
      this.#dialog.close();
      const why = play(this.#page, entry);
      return why && showNotice(`Cannot play ${name}: ${why}.`);
    };
    const discard = () => {
      library.delete(entry);
      this.#fill();
    };
    return make(
      "li",
      {},
      button("", isUnfinished ? edit : start, ...faceOf(entry, notes.filter(Boolean).join(" · "))),
      isCampaign ? "" : button(`Edit ${name}`, edit, icon("pencil")),
      button(`Delete ${name}`, discard, icon("bin")),
    );
  }

  /** @param {Entry} entry */
  #deletedRow(entry) {
    const { library } = this.#page;
    const restore = () => {
      library.restore(entry);
      this.#fill();
    };
    const note = library.isSaved(entry) ? "" : "Kept only until you leave";
    return make(
      "li",
      {},
      make("div", {}, ...faceOf(entry, note)),
      button(`Restore ${entry.name}`, restore, icon("undo"), "Restore"),
    );
  }
}
