// What takes minutes of real time, for `make test-night`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, joinFrom, makeHome, openDevice, openTerminal, shows, textOf, until } from "./hosting.js";
import { findProgram, launchBrowser } from "./support.js";

async function openHeadlessHost(t, options) {
  const [home, port] = [makeHome(t), await freePort()];
  const flags = `--headless --bind 127.0.0.1 --port ${port} --code abc --results results.csv`;
  const host = openTerminal(t, home, `twobit host ${options} ${flags}`);
  await until("the host shows its link", () => host.output.includes("#join=abc"));
  return { host, port, results: () => readFileSync(join(home, "results.csv"), "utf8") };
}

/** Passes TCP on to a port. A connection that it cuts stays open, and carries nothing more. */
async function openRelay(t, port) {
  const relay = { isCut: false, port: await freePort() };
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    let isDead = false;
    for (const [from, to] of [[near, far], [far, near]]) {
      from.on("data", (bytes) => (isDead ||= relay.isCut) || to.write(bytes));
      from.on("close", () => isDead || to.end());
      from.on("error", () => {});
      t.after(() => from.destroy());
    }
  }).listen(relay.port, "127.0.0.1");
  t.after(() => server.close());
  return relay;
}

async function playLeague(t) {
  const browser = await launchBrowser();
  const { host, port, results } = await openHeadlessHost(t, "pong --to 1 --players 8 --order league");
  const relay = await openRelay(t, port);
  const small = { viewport: { width: 320, height: 568 } };
  const tabs = [];
  for (const [name, door] of Object.entries({ Ann: port, Bob: port, Cy: relay.port })) {
    const device = await openDevice(t, browser, small);
    tabs.push(await joinFrom(device, `http://127.0.0.1:${door}/#join=abc`, name));
    await shows(tabs.at(-1), "Waiting for");
  }
  t.after(() => browser.close());
  const terminals = ["Di", "Ed", "Flo", "Gus", "Hal"].map((name) =>
    openTerminal(t, makeHome(t), `twobit join 127.0.0.1:${port} --code abc --name ${name}`),
  );

  const rows = () => results().trim().split("\n").slice(1).map((row) => row.split(","));
  const isPlaying = async (tab) => (await tab.scene()).activity === "playing";
  let hasReloaded = false;
  let outage;
  while (!host.output.includes("is the champion")) {
    if (!hasReloaded && rows().length >= 6 && (await isPlaying(tabs[1]))) {
      hasReloaded = true;
      await tabs[1].load();
    }
    if (outage === undefined && rows().length >= 20 && (await isPlaying(tabs[2]))) {
      relay.isCut = true;
      outage = Promise.all([shows(tabs[2], "dialling again"), sleep(30_000)]).then(() => (relay.isCut = false));
    }
    // Paddles that stand still may return the ball to each other for ever.
    terminals.forEach((terminal) => terminal.type("ww"));
    for (const tab of tabs) {
      const { lines } = await tab.scene();
      const at = lines.find(({ text }) => /^(Next match|Rematch|Resume)$/.test(text));
      if (at !== undefined && !(relay.isCut && tab === tabs[2])) {
        await tab.page.getByRole("button", { name: at.text }).dispatchEvent("click", {}, { timeout: 500 }).catch(() => {});
      }
      await tab.page.keyboard[lines.length === 0 ? "down" : "up"]("ArrowUp");
    }
    await sleep(500);
  }

  const [, champion] = /(\w+) is the champion/.exec(host.output);
  for (const tab of tabs) {
    await shows(tab, `${champion} is the champion`);
    assert.deepEqual(tab.faults, []);
  }
  await until("the terminals say so too", () => terminals.every(({ output }) => output.includes("champion")));
  assert.ok(hasReloaded && outage !== undefined);
  assert.match(host.output, /Bob is back/);
  assert.match(host.output, /Cy is back/);
  assert.equal(host.output.match(/has come/g).length, 8);
  const names = rows().map((row) => row[5]);
  const pairs = Array.from({ length: 28 }, (_, i) => names.slice(2 * i, 2 * i + 2).sort().join());
  assert.equal(new Set(pairs).size, 28);
  assert.ok(rows().every((row) => row[6] === "human"));
  t.diagnostic(`${rows().length / 2} matches; ${(await textOf(tabs[0])).replaceAll("\n", " ")}`);
}

/** Playwright keeps every page visible, so this speaks Chromium's own protocol. */
function launchBareBrowser(t) {
  const flags = ["--headless=new", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe"];
  const offline = ["--disable-background-networking", "--disable-component-update", "--no-first-run", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  t.after(() => child.kill() && once(child, "exit")); // before its folder is removed
  const child = spawn(findProgram("chromium", "chromium-browser"), [...flags, ...offline, `--user-data-dir=${makeHome(t)}`], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const waiting = [];
  let unread = "";
  child.stdio[4].on("data", (bytes) => {
    const messages = (unread + bytes).split("\0");
    unread = messages.pop();
    messages.map((text) => JSON.parse(text)).forEach(({ id, result }) => waiting[id]?.(result));
  });
  return (method, params, sessionId) =>
    new Promise((answer) => {
      const id = waiting.push(answer) - 1;
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

async function hideTab(t) {
  const { host, port } = await openHeadlessHost(t, "pong");
  const send = launchBareBrowser(t);
  const { targetId } = await send("Target.createTarget", { url: `http://127.0.0.1:${port}/#join=abc` });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const run = async (expression) => (await send("Runtime.evaluate", { expression }, sessionId))?.result.value;
  await until("the form is shown", () => run(`!!document.querySelector("#lines input")`));
  await run(`document.querySelector("#lines input").focus()`);
  await send("Input.insertText", { text: "Bob" }, sessionId);
  await run(`document.querySelector("#lines button").click()`);
  await until("Bob has come", () => host.output.includes("Bob has come"));

  await run("window.last = Date.now(); setInterval(() => (last = Date.now()), 250)");
  await send("Target.createTarget", { url: "about:blank" });
  await until("the tab is hidden", () => run("document.hidden"));
  await until("its timers are held back", async () => (await sleep(2000), run("Date.now() - last > 40000")), 480_000);
  await sleep(60_000);
  await send("Target.activateTarget", { targetId });
  await until("it shows the lobby", () => run(`!document.hidden && document.body.innerText.includes("Bob (you)")`));
  assert.doesNotMatch(host.output, /Bob (is|has lost)/);
}

describe("a games night", { concurrency: 2, timeout: 900_000 }, () => {
  test("a league of eight outlasts a reload and an outage", playLeague);
  test("a tab whose timers Chromium holds back stays in the room", hideTab);
});
