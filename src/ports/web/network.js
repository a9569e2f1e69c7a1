// The page's side of a match on a host: one WebSocket to the address that the page came from, with
// one packet in each message. The protocol and the lobby are the same C as in a terminal.
import { openDialog } from "./ui/dom.js";
import { IS_SERVED } from "./ui/share.js";

// As in `page.h` and `packet.h`.
const SOCKET = { QUIET: -1, OPENED: -2 };
const ATTENTION = { HERE: 0, BUSY: 1, HIDDEN: 2 };
const SECRET_BYTES = 16;

// With this many bytes waiting to go out, a packet that may be lost would only come too late.
const MAX_BACKLOG = 4096;

// Events that nobody has asked for, as in a frozen tab. Past this the link starts afresh.
const MAX_EVENTS = 4096;
const CLOSED_NORMALLY = 1000;

// In milliseconds. A hidden tab's timers may run only once a minute, but its socket's events are
// not held back, so each of those is answered at once.
const SERVICE_INTERVAL = 250;

const NAME_KEY = "setting.twobit.name";
const NAME_SIGNATURE = "twobit setting 1\n";

// No export holds these keys.
const CODE_KEY = "code";
const CODE_SIGNATURE = "twobit code 1\n";
const SECRET_KEY = "secret";
const SECRET_SIGNATURE = "twobit secret 1\n";

export class Network {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {(Uint8Array | number)[]} Packets, and what `poll` returns for other events. */
  #events = [];
  #store;
  #service = () => {};
  #timer = 0;
  /** Whether the device's secret will outlast the page. */
  keepsSecret = true;
  /** @type {{code: string, token: number} | undefined} The room that was last joined. */
  #joined;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    document.addEventListener("visibilitychange", () => this.#service());
  }

  /**
   * Returns why it cannot, or "". With no code, it asks for one.
   * @type {(machine: import("./machine.js").Machine, code: string) => string}
   */
  join(machine, code) {
    if (!location.protocol.startsWith("http")) {
      return "a match is joined on the page that its host serves, and not on a file";
    }
    // The token stands for this window. It is in the tab's history, and so outlasts a reload.
    const known = [this.#joined, history.state].find((room) => room?.code === code && room.token);
    const name = (this.#store.read(NAME_KEY) ?? "").slice(NAME_SIGNATURE.length).trim();
    history.replaceState({ ...history.state, code, token: known?.token }, "");
    machine.join(code, name, known !== undefined, IS_SERVED);
    this.#service = () =>
      machine.service(
        document.hidden ? ATTENTION.HIDDEN : openDialog() ? ATTENTION.BUSY : ATTENTION.HERE,
      );
    clearInterval(this.#timer);
    this.#timer = setInterval(this.#service, SERVICE_INTERVAL);
    return "";
  }

  /**
   * Gives this device's secret, and returns this window's token.
   * @type {(code: string, secret: Uint8Array) => number}
   */
  identify(code, secret) {
    // One that cannot be stored is kept in the tab's history too, so that a reload keeps a seat.
    const stored = this.#store.read(SECRET_KEY);
    const known = (stored ?? history.state?.secret ?? "").slice(SECRET_SIGNATURE.length);
    const digits = known.match(/[\da-f]{2}/g) ?? [];
    const bytes =
      digits.length === SECRET_BYTES
        ? Uint8Array.from(digits, (/** @type {string} */ pair) => parseInt(pair, 16))
        : crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
    secret.set(bytes);
    const pairs = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
    const text = `${SECRET_SIGNATURE}${pairs.join("")}\n`;
    if (digits.length !== SECRET_BYTES || stored === null) {
      this.keepsSecret = this.#store.write(SECRET_KEY, text);
      history.replaceState({ ...history.state, secret: this.keepsSecret ? undefined : text }, "");
    }
    const token = history.state?.token ?? crypto.getRandomValues(new Uint32Array(1))[0];
    this.#joined = { code, token };
    history.replaceState({ ...history.state, ...this.#joined }, "");
    return token;
  }

  /** @param {string} name */
  remember(name) {
    const text = `${NAME_SIGNATURE}${name}\n`;
    if (this.#store.read(NAME_KEY) !== text) {
      this.#store.write(NAME_KEY, text);
    }
  }

  /** That of the server, for an installed page and for later visits. */
  get rememberedCode() {
    return (this.#store.read(CODE_KEY) ?? "").slice(CODE_SIGNATURE.length).trim();
  }

  /**
   * The link that it came in may have named a room too, which a reload must not enter again.
   * @param {string} code
   */
  rememberCode(code) {
    this.#store.noteWorkToKeep(); // the secret now stands for a name, entries and a rating
    if (code !== this.rememberedCode) {
      this.#store.write(CODE_KEY, `${CODE_SIGNATURE}${code}\n`);
    }
    this.#joined &&= { ...this.#joined, code };
    history.replaceState({ ...history.state, ...this.#joined }, "");
  }

  connect() {
    this.disconnect(CLOSED_NORMALLY);
    const socket = new WebSocket(location.href.split("#")[0].replace(/^http/, "ws"), "twobit");
    /** @param {Uint8Array | number} event */
    const note = (event) => {
      if (socket === this.#socket && this.#events.push(event) > MAX_EVENTS) {
        this.disconnect(CLOSED_NORMALLY);
        this.#events = [-CLOSED_NORMALLY];
      }
      if (document.hidden) {
        this.#service();
      }
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => note(SOCKET.OPENED);
    socket.onclose = ({ code }) => note(-code);
    socket.onmessage = ({ data }) => data instanceof ArrayBuffer && note(new Uint8Array(data));
    this.#socket = socket;
  }

  /** @param {number} code */
  disconnect(code) {
    this.#socket?.close(code);
    this.#socket = undefined;
    this.#events = [];
  }

  /** @type {(packet: Uint8Array, isReliable: boolean) => void} */
  send(packet, isReliable) {
    const socket = this.#socket;
    if (
      socket?.readyState === WebSocket.OPEN &&
      (isReliable || socket.bufferedAmount <= MAX_BACKLOG)
    ) {
      socket.send(packet);
    }
  }

  /**
   * @param {Uint8Array} space For a packet. One that does not fit is skipped.
   * @returns {number}
   */
  poll(space) {
    const event = this.#events.shift() ?? SOCKET.QUIET;
    if (typeof event === "number") {
      return event;
    }
    if (event.length > space.length) {
      return this.poll(space);
    }
    space.set(event);
    return event.length;
  }
}
