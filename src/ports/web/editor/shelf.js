// The list of the user's levels and campaigns.
import { element, elementOf, icon, make } from "../ui/dom.js";
import { playLevel } from "../ui/files.js";
import { showNotice } from "../ui/notices.js";
import { drawBoard } from "./board.js";
import { Draft } from "./draft.js";

/**
 * @param {import("../main.js").Page} page
 * @param {import("./editor.js").Editor} editor
 */
export function showShelf(page, editor) {
  const { machine, library } = page;
  page.pause();

  /** @type {(entry: {key: string, name: string, text: string}, play: () => string, edit?: () => void) => Node} */
  function rowOf({ key, name, text }, play, edit) {
    const canvas = make("canvas", { "aria-hidden": true });
    drawBoard(canvas, { width: 64, height: 48 }, new Draft(text.split("\f")[0]), {});
    const buttons = [
      make("button", { "data-closes": "" }, make("span", { class: "picture" }, canvas), name),
      make("button", { "data-closes": "", "aria-label": `Edit ${name}` }, icon("pencil")),
      make("button", { "aria-label": `Delete ${name}` }, icon("bin")),
    ];
    buttons[0].onclick = () => {
      const why = play();
      return why && showNotice(`Cannot play ${name}: ${why}.`);
    };
    buttons[1].onclick = edit ?? null;
    buttons[1].hidden = edit === undefined;
    buttons[2].onclick = () => {
      if (confirm(`Delete "${name}"? Its scores stay.`)) {
        library.remove(key);
        showShelf(page, editor);
      }
    };
    return make("li", {}, ...buttons);
  }

  element("shelf-list").replaceChildren(
    ...library.campaigns.map((campaign, i) => rowOf(campaign, () => machine.playCampaign(i))),
    ...library.levels.map((level) =>
      rowOf(
        level,
        () => playLevel(page, level),
        () => editor.open(level),
      ),
    ),
  );
  const dialog = elementOf("shelf", HTMLDialogElement);
  dialog.close();
  dialog.showModal();
}
