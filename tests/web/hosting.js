// Real hosts and terminals on loopback, and pages that join them on the real clock.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD, openTab, PORTRAIT } from "./support.js";

const PATH = `${BUILD}:${process.env.PATH}`;

export async function until(what, condition, patience = 40_000) {
  for (const deadline = Date.now() + patience; !(await condition()); await sleep(50)) {
    assert.ok(Date.now() < deadline, `never: ${what}`);
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export function makeHome(t) {
  const home = mkdtempSync(join(tmpdir(), "twobit-test-"));
  t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

/** Runs a shell command on a pseudo-terminal. `output` is all that it has written. */
export function openTerminal(t, home, command) {
  const env = { HOME: home, PATH, TERM: "xterm-256color", LANG: "C.UTF-8" };
  const script = `stty rows 24 cols 80; exec ${command}`;
  const child = spawn("script", ["-qfec", script, "/dev/null"], { cwd: home, env });
  const terminal = { output: "", type: (keys) => child.stdin.write(keys) };
  child.stdout.on("data", (bytes) => (terminal.output += bytes));
  t.after(() => child.kill("SIGKILL"));
  return terminal;
}

export async function openHost(t, home, options) {
  const port = await freePort();
  const host = openTerminal(
    t,
    home,
    `twobit host ${options} --bind 127.0.0.1 --port ${port} --code abc --name Ann --record Ann`,
  );
  await until("the host shows its link", () => host.output.includes("#join=abc"));
  return { host, port, link: `http://127.0.0.1:${port}/#join=abc` };
}

/** `twobit serve` with the code "abc". `output` is its log, and `stop` expects a clean exit. */
export async function openServer(t, home, { port, program = join(BUILD, "twobit-serve") } = {}) {
  port ??= await freePort();
  const flags = `--bind 127.0.0.1 --port ${port} --ssh-port off --code abc --data arcade`;
  const child = spawn(program, flags.split(" "), { cwd: home, env: { HOME: home, PATH } });
  t.after(() => child.kill("SIGKILL"));
  const server = {
    port,
    link: `http://127.0.0.1:${port}/#join=abc`,
    output: "",
    status: async () => (await fetch(`http://127.0.0.1:${port}/status`)).json(),
    stop: async () => assert.deepEqual(child.kill() && (await once(child, "exit")), [0, null]),
  };
  child.stderr.on("data", (bytes) => (server.output += bytes));
  await until("the server listens", () => server.output.includes("listening on port"));
  return server;
}

export const textOf = (tab) => tab.page.locator("body").innerText();

export const shows = (tab, words) =>
  until(`a page shows "${words}"`, async () => (await textOf(tab)).includes(words));

export async function openDevice(t, browser, device = PORTRAIT) {
  const cheap = { deviceScaleFactor: 1, reducedMotion: "reduce" };
  const context = await browser.newContext({ ...device, ...cheap, ignoreHTTPSErrors: true });
  t.after(() => context.close());
  return context;
}

/** Opens a link in a new tab of a device, and joins under this name. */
export async function joinFrom(device, url, name) {
  const tab = await openTab(device, { url, hasRealClock: true });
  await tab.page.getByLabel("Your name").fill(name);
  await tab.choose("Join");
  return tab;
}
