// The page's side of a match on a host: one WebSocket to the address that the page came from, with
// one packet in each message. The protocol and the lobby are the same C as in a terminal.

// As in `page.h`.
const SOCKET = { QUIET: -1, OPENED: -2 };

// With this many bytes waiting to go out, a packet that may be lost would only come too late.
const MAX_BACKLOG = 4096;

// Events that nobody has asked for, as in a frozen tab. Past this the link starts afresh.
const MAX_EVENTS = 4096;
const CLOSED_NORMALLY = 1000;

// Milliseconds between two signs of life from a hidden tab.
const SERVICE_INTERVAL = 250;

const NAME_KEY = "setting.twobit.name";
const NAME_SIGNATURE = "twobit setting 1\n";

export class Network {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {(Uint8Array | number)[]} Packets, and what `poll` returns for other events. */
  #events = [];
  #store;
  #service = 0;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * Returns why it cannot, or "".
   * @type {(machine: import("./machine.js").Machine, code: string) => string}
   */
  join(machine, code) {
    if (!location.protocol.startsWith("http")) {
      return "a match is joined on the page that its host serves, and not on a file";
    }
    // The token takes the seat back after a reload. It is this tab's alone.
    const [state, name] = [history.state, this.#store.read(NAME_KEY) ?? ""];
    const token = state?.code === code ? state.token : 0;
    history.replaceState({ ...state, code, token }, "");
    machine.join(code, name.slice(NAME_SIGNATURE.length).trim(), token);
    clearInterval(this.#service);
    this.#service = setInterval(() => document.hidden && machine.service(), SERVICE_INTERVAL);
    return "";
  }

  /** @type {(token: number, name: string) => void} */
  remember(token, name) {
    const text = `${NAME_SIGNATURE}${name}\n`;
    if (history.state?.token !== token) {
      history.replaceState({ ...history.state, token }, "");
    }
    if (name !== "" && this.#store.read(NAME_KEY) !== text) {
      this.#store.write(NAME_KEY, text);
    }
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
