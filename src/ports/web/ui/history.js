// The browser's Back does what the page's own does. Below the first screen the page stands on one
// more entry of the tab's history, and after each Back it steps forward onto that entry again.
// Chrome would skip an entry that was pushed anew, with no tap in between.
import { openDialog } from "./dom.js";
import { IS_SERVED } from "./share.js";

/** @param {object} changes */
const amendEntry = (changes) => history.replaceState({ ...history.state, ...changes }, "");

/**
 * Returns what to call in each frame.
 * @param {import("../machine.js").Machine} machine On its first screen.
 */
export function followBack(machine) {
  const first = machine.describe().scene;
  /** @param {{scene: string}} scene */
  const isAtTop = ({ scene }) => scene === first && openDialog() === undefined;
  /** @type {number} How many of the page's own entries lie behind this one. */
  let depth = history.state?.depth ?? 0;
  amendEntry({ depth });

  addEventListener("popstate", () => {
    const before = depth;
    depth = history.state?.depth ?? before + 1; // a link has made a new entry
    amendEntry({ depth });
    if (depth >= before) {
      return;
    }
    if (isAtTop(machine.describe())) {
      history.back(); // the entry was left over
      return;
    }
    const dialog = openDialog();
    if (dialog === undefined) {
      machine.back();
    } else {
      dialog.close();
    }
    if (!isAtTop(machine.describe())) {
      depth++;
      history.forward();
    }
  });

  /** @param {import("../contracts.js").Scene} scene */
  return (scene) => {
    if (depth === 0 && !isAtTop(scene) && navigator.userActivation.hasBeenActive) {
      history.pushState({ ...history.state, depth: ++depth }, "");
    }
    // The match has been left, so a reload must not join it again.
    if (!IS_SERVED && history.state?.code !== undefined && ["home", "title"].includes(scene.scene)) {
      amendEntry({ code: undefined, token: undefined });
    }
  };
}
