// What the tests of the editor and of the user's levels do to a tab.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** As twobit writes it. */
export const levelText = (name, gap = 1) =>
  `name = ${name}\nsize = 12x6\nformat = 2\ngoal = 1\napples = 0\n` +
  `headings = right left right left\nstart\n\n 1${" ".repeat(gap)}*\n   3\n      4\n          2\n\nend\n`;

export const exportOf = (entries) => ({
  name: "export.json",
  text: JSON.stringify({ format: "twobit export", version: 1, entries }),
});

/** The keys that begin with any of these, and their texts. */
export const storedUnder = (tab, ...prefixes) =>
  tab.page.evaluate(
    (wanted) =>
      Object.keys(localStorage)
        .filter((key) => wanted.some((prefix) => key.startsWith(`twobit.${prefix}`)))
        .sort()
        .map((key) => [key.slice("twobit.".length), localStorage[key]]),
    prefixes,
  );

  /** Opens a folder of levels with these texts, in this order. */
export async function openFolder(tab, name, texts) {
    const parent = mkdtempSync(join(tmpdir(), "twobit-"));
    try {
      mkdirSync(join(parent, name));
      texts.forEach((text, i) => writeFileSync(join(parent, name, `${i}.nsnake`), text));
      await tab.openFiles([join(parent, name)], "#folder-chooser");
    } finally {
      rmSync(parent, { recursive: true });
    }
  }

  /** The text of each stored level, without its signature. */
export async function storedLevels(tab) {
    return (await storedUnder(tab, "level.", "editor.draft"))
      .map(([, text]) => text.replace(/^twobit level 1\n/, ""))
      .sort();
  }

  /** Opens "Your levels", and returns its rows, with a colon between a name and its note. */
export function shelf(tab, list = "#shelf-list") {
    return tab.page.evaluate((selector) => {
      document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
      document.getElementById("my-levels").click();
      return [...document.querySelectorAll(`${selector} small`)].map(
        (note) => `${note.previousSibling.textContent}: ${note.textContent}`,
      );
    }, list);
  }

  /** Takes up all the room in the browser's storage, or gives that back. */
export function fillStorage(tab, isFull = true) {
    return tab.page.evaluate((fills) => {
      const fillers = Object.keys(localStorage).filter((key) => key.startsWith("~"));
      if (!fills) {
        return fillers.forEach((key) => localStorage.removeItem(key));
      }
      for (let size = 1 << 22, count = fillers.length; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`~${count}`, "x".repeat(size));
          count++;
        } catch {
          // Try a smaller one.
        }
      }
    }, isFull);
  }

