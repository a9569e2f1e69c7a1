// Pages on a real `twobit serve`: the Online screen, rooms by link, and entries.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { makeHome, openDevice, openServer, shows, textOf, until } from "./hosting.js";
import { DESKTOP, launchBrowser, openTab } from "./support.js";

const PATIENT = { timeout: 240_000 };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const open = (device, url, options) => openTab(device, { url, hasRealClock: true, ...options });

async function choose(tab, ...labels) {
  for (const label of labels) {
    await shows(tab, label);
    await tab.choose(label);
  }
}

async function arrive(t, url, name, kind, options) {
  const tab = await open(await openDevice(t, browser, kind), url, options);
  await shows(tab, "Welcome");
  await tab.page.getByLabel("Your name").fill(name);
  await tab.choose("Done");
  return tab;
}

test("a room's link asks a newcomer's name, and a reload keeps each where they are", PATIENT, async (t) => {
  const server = await openServer(t, makeHome(t));
  const markup = "<i>Ann</i>&amp;";
  const ann = await arrive(t, server.link, markup);
  await shows(ann, `You are ${markup}.`);
  await choose(ann, "New room", "Open the room");
  await shows(ann, "Waiting for 1 more player");
  const [link] = /http:\S+#join=abc\.\w{8}/.exec(await textOf(ann));

  const bob = await open(await openDevice(t, browser, DESKTOP), link);
  await shows(bob, "Welcome");
  await bob.load();
  await bob.page.getByLabel("Your name").fill(markup.toUpperCase());
  await bob.choose("Done");
  await shows(bob, "already");
  await bob.page.getByLabel("Your name").fill("Bob");
  await bob.choose("Done");
  await shows(bob, "You are player 2");
  await bob.load();
  await shows(bob, "You are player 2");
  await bob.page.keyboard.press("Escape");
  await choose(bob, "Leave");
  await shows(bob, "Quick match");
  await bob.load();
  await shows(bob, `${markup}'s room`);

  // An installed page opens with no fragment, and no history.
  const later = await open(bob.page.context(), server.link.split("#")[0]);
  await shows(later, "You are Bob.");
  assert.equal((await server.status()).players, 2);
  assert.deepEqual([...ann.faults, ...bob.faults], []);
});

test("a page with no code asks for one, and nothing more until it is right", PATIENT, async (t) => {
  const server = await openServer(t, makeHome(t));
  const tab = await open(await openDevice(t, browser), server.link.split("#")[0]);
  await shows(tab, "asks for a code");
  await tab.page.getByLabel("Code").fill("abd");
  await tab.choose("Join");
  await shows(tab, "wrong code");
  await tab.page.getByLabel("Code").fill("abc");
  await tab.choose("Join");
  await shows(tab, "Welcome");
});

test("a browser that can keep no secret plays as a guest, who keeps their seat", PATIENT, async (t) => {
  const server = await openServer(t, makeHome(t));
  const device = await openDevice(t, browser);
  await device.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const tab = await open(device, server.link);
  await shows(tab, "You are a guest");
  await choose(tab, "New room", "Open the room");
  await shows(tab, "Waiting for 1 more player");
  await tab.load();
  await shows(tab, "Waiting for 1 more player");
});

test("a browser is asked to keep the secret once a name hangs on it", PATIENT, async (t) => {
  const server = await openServer(t, makeHome(t));
  const device = await openDevice(t, browser);
  await device.addInitScript(() => {
    window.requests = 0;
    navigator.storage.persist = async () => window.requests++ > 0;
  });
  const tab = await open(device, server.link);
  const requests = () => tab.page.evaluate(() => window.requests);
  await shows(tab, "Welcome");
  assert.equal(await requests(), 0);
  await tab.page.getByLabel("Your name").fill("Ann");
  await tab.choose("Done");
  await shows(tab, "You are Ann.");
  await tab.page.waitForFunction(() => window.requests > 0);
  assert.equal(await requests(), 1);
});

test("a reload and a device's code both wait out a restart", PATIENT, async (t) => {
  const home = makeHome(t);
  let server = await openServer(t, home);
  const tab = await arrive(t, server.link, "Ann", DESKTOP, { installs: true });
  await shows(tab, "You are Ann.");
  await tab.page.evaluate(() => navigator.serviceWorker.ready);
  await server.stop();
  await tab.load();
  await shows(tab, "No word from the server");
  await tab.page.waitForTimeout(5000); // by when a mistyped address is given up
  server = await openServer(t, home, { port: server.port });
  await choose(tab, "Your name", "Add a device");
  const code = async () => /Code\s+(\w{4} \w{4})/.exec(await textOf(tab))?.[1];
  await until("there is a code", code);
  const first = await code();
  await server.stop();
  await openServer(t, home, { port: server.port });
  await until("there is another", async () => ![first, undefined].includes(await code()));
});

test("a game that ends while the server is down is entered after a reload", PATIENT, async (t) => {
  const home = makeHome(t);
  const server = await openServer(t, home);
  const tab = await arrive(t, server.link, "Ann", DESKTOP);
  await choose(tab, "Tables");
  await shows(tab, "No entries yet");
  for (const [label, value] of [["Game", "Nibbles adventure"], ["Level", "5: Pantry"]]) {
    await until(`the table is that of ${value}`, async () => {
      const isThere = (await tab.page.getByLabel(label, { exact: true }).inputValue()) === value;
      return isThere || void (await tab.page.getByLabel(`${label}: more`).click());
    });
  }
  await server.stop();
  await tab.choose("Play it");
  await until("the game ends", async () => {
    await tab.page.keyboard.press("d");
    return (await textOf(tab)).includes("Not yet in the server's table");
  });

  const again = await openServer(t, home, { port: server.port });
  await tab.load();
  await until("it is entered", async () => (await again.status()).entries === 1);
});
