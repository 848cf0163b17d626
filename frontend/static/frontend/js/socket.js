import { api } from "./api.js";

const PING_EVERY_MS = 15_000;
const ANSWER_WITHIN_MS = 5_000;
const CONNECT_WITHIN_MS = 10_000;
const RETRY_AFTER_MS = [200, 1_000, 2_000, 4_000, 8_000];
const CLOSED_AS_TOO_BIG = 1009;

/**
 * A WebSocket, kept alive. After a phone sleeps a socket can look open and carry nothing,
 * so one that leaves a ping unanswered is replaced.
 */
export class KeptSocket {
  #path;
  #handlers;
  #socket = null;
  #failures = 0;
  #deadline = null;
  #retry = null;

  /** `handlers` has `onFrame(frame)`, and may have `onOpen()` and `onDrop({tooBig})`. */
  constructor(path, handlers) {
    this.#path = path;
    this.#handlers = handlers;
    const wake = () => document.hidden || this.check();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    setInterval(wake, PING_EVERY_MS);
    this.#connect();
  }

  /** The frame may be lost. Then `onOpen` follows, which is the time to send it again. */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
    this.check();
  }

  check() {
    if (!this.#socket) return this.#connect();
    if (this.#socket.readyState !== WebSocket.OPEN || this.#deadline) return;
    this.#socket.send(JSON.stringify({ type: "ping" }));
    this.#expectAnswer(ANSWER_WITHIN_MS);
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${this.#path}`);
    this.#expectAnswer(CONNECT_WITHIN_MS);
    this.#socket.onopen = () => {
      this.#answered();
      this.#handlers.onOpen?.();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#answered();
      this.#failures = 0;
      const frame = JSON.parse(data);
      if (frame.type !== "pong") this.#handlers.onFrame(frame);
    };
    this.#socket.onclose = ({ code }) => this.#drop(code);
  }

  #expectAnswer(withinMs) {
    this.#deadline = setTimeout(() => this.#drop(), withinMs);
  }

  #answered() {
    clearTimeout(this.#deadline);
    this.#deadline = null;
  }

  #drop(code) {
    this.#answered();
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    // A refused handshake gives no reason. If the session has ended, this request leads to sign-in.
    if (this.#failures > 0 && navigator.onLine) api.get("/profile").catch(() => {});
    const delay = RETRY_AFTER_MS[Math.min(this.#failures++, RETRY_AFTER_MS.length - 1)];
    this.#retry = setTimeout(() => this.#connect(), delay);
    this.#handlers.onDrop?.({ tooBig: code === CLOSED_AS_TOO_BIG });
  }
}
