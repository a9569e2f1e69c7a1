// The user's levels and campaigns: deleting, merging, and what earlier releases stored.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  exportOf,
  fillStorage,
  levelText,
  openFolder,
  shelf,
  storedLevels,
  storedUnder,
} from "./levels.js";
import { SMALL_PHONE, openTab, tabTests } from "./support.js";

const test = tabTests({ device: { ...SMALL_PHONE, reducedMotion: "reduce" } });
const withoutNotes = (rows) => rows.map((row) => row.split(":")[0]);
const namesOn = async (tab, list) => withoutNotes(await shelf(tab, list));
const library = (tab) => storedUnder(tab, "level.", "campaign.", "editor.");
const inBrowser = (entries) =>
  Object.fromEntries(Object.entries(entries).map(([key, text]) => [`twobit.${key}`, text]));

test("a folder never replaces its namesake, and deleting can be undone", async (tab) => {
  const [first, second] = [[levelText("A"), levelText("B", 2)], [levelText("A", 3)]];
  for (const levels of [first, second, first]) {
    await openFolder(tab, "Walk", levels);
    assert.equal((await tab.picture()).cells.indexOf(1), levels === first ? 15 : 17);
  }
  await tab.drop({ name: "c.nsnake", text: levelText("C") });
  const whole = await library(tab);
  assert.deepEqual(await shelf(tab), ["Walk: A campaign of 2", "Walk 2: A campaign of 1", "C: "]);
  await tab.use("[aria-label='Delete Walk']");
  await tab.use("[aria-label='Delete C']");
  await tab.load();
  assert.deepEqual(await namesOn(tab), ["Walk 2"]);
  await tab.use("[aria-label='Restore Walk']");
  await tab.use("[aria-label='Restore C']");
  assert.deepEqual(await library(tab), whole);

  await tab.use("[aria-label='Delete C']");
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.use("#erase");
  assert.deepEqual(await storedUnder(tab, "deleted.", "level."), []);
});

test("past what the menus hold, all is kept and can be played", async (tab) => {
  const entries = Array.from({ length: 201 }, (_, i) => [`level.L${i}/0`, levelText(`L${i}`)]);
  const campaigns = Array.from({ length: 9 }, (_, i) => [`campaign.C${i}/`, levelText(`C${i}`)]);
  await tab.openFiles([exportOf(Object.fromEntries([...entries, ...campaigns]))]);
  await tab.use("#edit");
  await tab.press("#");
  assert.equal(await tab.text("#standing"), "Saved");
  const rows = await shelf(tab);
  assert.equal(rows.length, 211);
  const unlisted = rows.filter((row) => row.includes("Not in the menus"));
  assert.deepEqual(withoutNotes(unlisted), ["L200", "My level"]);
  for (const row of [9, 210]) {
    await shelf(tab);
    await tab.use(`#shelf-list li:nth-child(${row}) button`);
    assert.equal((await tab.picture()).columns, 12);
    await tab.press("Escape", "Escape");
  }
});

// Release 1.1 wrote the first. Release 1.0 stored no levels.
for (const name of ["browser-levels-0", "browser-levels-1"]) {
  const entries = JSON.parse(readFileSync(`tests/samples/${name}.json`, "utf8"));
  test(`${name} opens whole, stored or merged`, async (tab) => {
    for (const isMerged of [false, true]) {
      await tab.reset(isMerged ? {} : inBrowser(entries));
      if (isMerged) {
        await tab.openFiles([exportOf(entries)]);
        const merged = await library(tab);
        await tab.openFiles([exportOf(entries)]);
        assert.deepEqual(await library(tab), merged);
      }
      assert.deepEqual(await namesOn(tab), ["Stroll", "Half done", "Two rooms", "Vault #2"]);
      await tab.use("#shelf [data-closes]");
      await tab.choose("Nibbles", "Adventure", "Level", "Stroll");
      assert.match((await tab.lines()).join(), /1 First.*2 Second/);
      await tab.use("#edit");
      await tab.press("ArrowDown", "*");
      assert.match((await storedLevels(tab)).join(), /Half done[^]*start\n#R\.+\n\*\./);
      assert.equal((await storedLevels(tab)).length, 3);
    }
  });
}

const odd = {
  "editor.draft": levelText("Saved").replaceAll("  ", ".."),
  "level.Saved/1": levelText("Saved"),
  "level.2": "twobit level 99\nname = Later\n",
};

test("a saved draft goes, and a newer level stays", async (tab) => {
  await tab.reset(inBrowser(odd));
  assert.match(await tab.notices(), /from a newer twobit/);
  await tab.openFiles([exportOf(odd)]);
  assert.deepEqual(await namesOn(tab), ["Saved"]);
  assert.deepEqual((await library(tab)).map(([key]) => key), ["level.2", "level.Saved/1"]);
});

test("merging keeps both texts of one key", async (tab) => {
  const keys = ["editor.draft", "level.A/1", "level.1.2.3", "campaign.A/"];
  const [ours, theirs] = [1, 2].map((gap) =>
    exportOf(Object.fromEntries(keys.map((key) => [key, levelText(key, gap)]))),
  );
  await tab.openFiles([ours, theirs]);
  const merged = await library(tab);
  assert.equal(new Set(merged.map(([, text]) => text)).size, 8);
  await tab.openFiles([theirs, ours]);
  assert.deepEqual(await library(tab), merged);
});

// ## A walk at random
//
// Every change gives a level a name that none has had, so the model needs only names. It has those
// that are stored, and for each tab those that lacked room, with the name that each is to replace.
class Walk {
  stored = new Set();
  deleted = new Set();
  exports = [];
  isFull = false;
  count = 0;

  constructor(seed, tabs) {
    this.seed = seed;
    this.tabs = tabs;
    tabs.forEach((tab) => (tab.unsaved = new Map()));
  }

  pick(list) {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((this.seed / 2 ** 32) * list.length)];
  }

  seenBy({ unsaved }) {
    const replaced = [...unsaved.values()];
    return [...this.stored, ...unsaved.keys()].filter((name) => !replaced.includes(name)).sort();
  }

  save(tab, name, old) {
    const replaced = tab.unsaved.has(old) ? tab.unsaved.get(old) : old;
    tab.unsaved.delete(old);
    if (this.isFull) {
      tab.unsaved.set(name, replaced);
    } else {
      this.stored.delete(replaced);
      this.stored.add(name);
      this.tabs.forEach(({ unsaved }) => unsaved.delete(name));
    }
  }

  async edit(tab, old = this.pick(this.seenBy(tab))) {
    const name = `N${this.count++}`;
    await tab.use(old ? `[aria-label='Edit ${old}']` : "#edit");
    await (old || tab.use("#new-level"));
    await tab.page.fill("[name=name]", name);
    assert.equal(await tab.text("#standing"), this.isFull ? "Not saved" : "Saved");
    this.save(tab, name, old);
  }

  async drop(tab) {
    const name = `N${this.count++}`;
    await tab.drop({ name: "a.nsnake", text: levelText(name) });
    this.save(tab, name);
  }

  async merge(tab) {
    const file = { name: "export.json", text: (await tab.download("#export")).text };
    this.exports.push({ file, names: [...this.stored, ...tab.unsaved.keys()] });
    const chosen = this.pick(this.exports);
    await tab.openFiles([chosen.file]);
    tab.unsaved.forEach((old, name) => chosen.names.includes(old) && tab.unsaved.set(name, ""));
    const seen = this.seenBy(tab);
    chosen.names.filter((name) => !seen.includes(name)).forEach((name) => this.save(tab, name));
  }

  async delete(tab, name = this.pick(this.seenBy(tab))) {
    if (name !== undefined && !this.isFull && tab.unsaved.size === 0) {
      await tab.use(`[aria-label='Delete ${name}']`);
      this.stored.delete(name);
      this.deleted.add(name);
    }
  }

  async restore(tab, name = this.pick([...this.deleted])) {
    if (name !== undefined && !this.isFull && tab.unsaved.size === 0) {
      await tab.use(`[aria-label='Restore ${name}']`);
      this.deleted.delete(name);
      this.stored.add(name);
    }
  }

  async reload(tab) {
    await tab.load();
    [...tab.unsaved.keys()].forEach((name) => this.save(tab, name, name));
    tab.unsaved.clear();
  }

  async step(number) {
    const tab = this.pick(this.tabs);
    const acts = ["edit", "edit", "edit", "new", "drop", "merge", "delete", "restore", "reload"];
    const act = this.pick([...acts, "fill"]);
    const where = `step ${number}: ${act}`;
    assert.deepEqual((await namesOn(tab)).sort(), this.seenBy(tab), where);
    this.isFull = act === "fill" ? !this.isFull : this.isFull;
    await (act === "new" ? this.edit(tab, "") : this[act](tab));

    // A tab sees another's writes late, but in their order.
    await tab.page.evaluate((mark) => localStorage.setItem("mark", mark), `${number % 10}`);
    for (const one of this.tabs) {
      await one.until((mark) => localStorage.mark === mark, `${number % 10}`);
    }
    const names = (await storedLevels(tab)).map((text) => /^name = (.*)/m.exec(text)[1]);
    assert.deepEqual(names.sort(), [...this.stored].sort(), where);
  }

  fill(tab) {
    return fillStorage(tab, this.isFull);
  }
}

test("a walk through two tabs loses no level", async (tab, context) => {
  await tab.reset({ mark: "-" });
  const other = await openTab(context);
  const walk = new Walk(Number(process.env.SEED ?? 2), [tab, other]);
  for (let number = 0; number < Number(process.env.STEPS ?? 30); number++) {
    await walk.step(number);
  }
  assert.ok(walk.count > 5);
  assert.deepEqual(other.faults, []);
});
