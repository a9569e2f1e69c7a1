// Drives Firefox over WebDriver BiDi. Playwright drives only a build of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { findProgram } from "./support.js";

const WebSocket = createRequire(import.meta.url)("ws");

// It has no business on the network.
const PREFERENCES = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`;

async function addressOf(child) {
  for await (const line of createInterface(child.stderr)) {
    const address = /BiDi listening on (\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      child.stderr.resume();
      return address;
    }
  }
  throw new Error("Firefox has exited");
}

/** Returns `send(method, params)`, and the page's errors so far. It stops when the test ends. */
export async function launchFirefox(t) {
  const profile = mkdtempSync(join(tmpdir(), "twobit-firefox-"));
  writeFileSync(join(profile, "user.js"), PREFERENCES);
  const child = spawn(
    findProgram("firefox-esr", "firefox"),
    ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
    { stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, HOME: profile } },
  );
  const exited = once(child, "exit");
  t.after(async () => {
    child.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });

  const socket = new WebSocket(`${await addressOf(child)}/session`);
  await once(socket, "open");
  const faults = [];
  const waiting = [];
  socket.on("message", (data) => {
    const { id, error, message, result, params } = JSON.parse(data);
    if (id !== undefined) {
      waiting[id](error ? Promise.reject(new Error(`${error}: ${message}`)) : result);
    } else if (params.level === "error") {
      faults.push(params.text);
    }
  });
  const send = (method, params) =>
    new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
  await send("session.new", { capabilities: {} });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  return { send, faults };
}
