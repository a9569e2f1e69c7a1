import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const hosts = new Map();

/**
 * The address of a page on a static host of its own. Tests use it unless they are about files,
 * since on a file: address Chromium can lose what is stored while the page starts.
 */
export function hostedUrl(file) {
  if (!hosts.has(file)) {
    const server = createServer((_, response) => response.end(readFileSync(file))).unref();
    const listening = once(server.listen(0, "127.0.0.1"), "listening");
    hosts.set(
      file,
      listening.then(() => `http://127.0.0.1:${server.address().port}/`),
    );
  }
  return hosts.get(file);
}
