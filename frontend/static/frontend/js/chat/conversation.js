import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { KeptSocket } from "../socket.js";
import { afterEvent, entriesFrom, isRunning, pendingEntry, replyEntry, withReceipt, withReply } from "./transcript.js";
import { Unsent } from "./unsent.js";

const PAGE_SIZE = 40;
const EMERGENCY_LASTS_MS = 3600_000;

/**
 * One thread, kept in step with the server. It dispatches `change` when there is more to draw, and `turn`
 * with each new event of a turn as its `detail`.
 */
export class Conversation extends EventTarget {
  entries = [];
  loaded = false;
  hasOlder = false;
  offline = false;
  /** Why the last request was refused. */
  problem = null;
  /** A retry or continue frame that the server has not answered yet. */
  asked = null;

  #user;
  #unsent;
  #socket;
  #stopping = new Set();

  constructor({ user, thread }) {
    super();
    this.thread = thread;
    this.#user = user;
    this.#unsent = new Unsent(user, thread);
    this.#socket = new KeptSocket("/ws/chat", {
      onOpen: () => this.#catchUp(),
      onFrame: (frame) => (frame.turn ? this.#receive(frame) : this.#refuse(frame)),
      onDrop: ({ tooBig }) => this.#drop(tooBig),
    });
    this.load();
  }

  get draft() {
    return this.#unsent.draft;
  }

  get running() {
    return this.entries.some(isRunning);
  }

  get busy() {
    return this.running || Boolean(this.asked) || this.#unsent.outbox.length > 0;
  }

  /** The last reply is fixed advice for an emergency or a crisis, given within the hour. */
  get inEmergency() {
    const said = this.entries.findLast(({ role }) => role === "user");
    return this.entries.at(-1)?.turn?.mode === "safety" && Date.now() - new Date(said?.at) < EMERGENCY_LASTS_MS;
  }

  /** Dispatches no change, so that typing never redraws a long thread. */
  setDraft(text) {
    this.#unsent.setDraft(text);
  }

  send(text) {
    const key = this.#unsent.post(text);
    this.#change({ entries: [...this.entries, pendingEntry({ key, text })], problem: null });
    if (this.#unsent.outbox.length === 1) this.#sendNext();
  }

  /** Leaves this thread for another. */
  async open(thread) {
    this.#unsent = new Unsent(this.#user, thread);
    this.#change({ thread, entries: [], loaded: false, asked: null });
    await this.load();
  }

  stop() {
    for (const { id } of this.entries.filter(isRunning)) {
      this.#stopping.add(id);
      this.#socket.send({ type: "stop", turn: id });
    }
  }

  /** Asks for another reply to a turn's message. `type` is retry or continue. */
  askAgain(type, turn) {
    this.#change({ asked: { type, turn: turn.id }, problem: null });
    this.#socket.send(this.asked);
  }

  /** `action` is undo or confirm. */
  async settleReceipt(receipt, action) {
    const settled = await api.post(`/receipts/${receipt.id}/${action}`);
    const holdsIt = (entry) => entry.turn?.receipts.some(({ id }) => id === receipt.id);
    const update = (entry) => (holdsIt(entry) ? { ...entry, turn: withReceipt(entry.turn, settled) } : entry);
    this.#change({ entries: this.entries.map(update) });
  }

  async load() {
    try {
      const { results, next } = this.thread ? await this.#page(0) : { results: [] };
      const entries = [...entriesFrom(results), ...this.#unsent.outbox.map(pendingEntry)];
      this.#change({ entries, hasOlder: Boolean(next), loaded: true, problem: null });
      this.#resume();
    } catch (error) {
      this.#change({ problem: error.message });
    }
  }

  async loadOlder() {
    const stored = this.entries.filter((entry) =>
      entry.turn ? entry.turn.reply && !isRunning(entry) : !entry.pending,
    );
    // The count can be a little out, so the pages overlap.
    const { results, next } = await this.#page(Math.max(0, stored.length - PAGE_SIZE / 4));
    const older = entriesFrom(results);
    const overlap = older.findIndex(({ id }) => id === this.entries[0].id);
    const known = new Set(this.entries.map(({ id }) => id));
    const added = older.slice(0, overlap < 0 ? undefined : overlap).filter(({ id }) => !known.has(id));
    this.#change({ entries: [...added, ...this.entries], hasOlder: Boolean(next) });
  }

  #page(offset) {
    return api.get(`/threads/${this.thread}/messages`, { order: "newest", limit: PAGE_SIZE, offset });
  }

  #catchUp() {
    this.#change({ offline: false });
    if (!this.loaded && this.problem) this.load();
    else this.#resume();
  }

  /** Every one of these frames is safe to repeat. */
  #resume() {
    if (this.asked) this.#socket.send(this.asked);
    for (const { id, seq } of this.entries.filter(isRunning)) {
      this.#socket.send({ type: "resume", turn: id, after: seq });
      if (this.#stopping.has(id)) this.#socket.send({ type: "stop", turn: id });
    }
    this.#sendNext();
  }

  /** One at a time, so that messages keep their order and join the thread that the first one starts. */
  #sendNext() {
    const [letter] = this.#unsent.outbox;
    if (!letter || !this.loaded) return;
    this.#socket.send({ type: "send", message: letter.text, key: letter.key, thread: this.thread ?? undefined });
  }

  #receive(event) {
    if (event.type === "started") this.#start(event);
    const reply = this.entries.find(({ id }) => id === event.turn);
    if (!reply || !isRunning(reply) || event.seq <= reply.seq) return;
    this.#change({ entries: this.entries.map((entry) => (entry === reply ? afterEvent(reply, event) : entry)) });
    this.dispatchEvent(new CustomEvent("turn", { detail: event }));
  }

  #start({ turn: id, thread, message, key }) {
    let { entries, asked } = this;
    // It differs in a new chat, and for an emergency sent to a thread that was deleted elsewhere.
    if (thread && thread !== this.thread) {
      this.thread = thread;
      this.#unsent.moveTo(thread);
    }
    const letter = this.#unsent.take(key);
    if (letter) {
      // After a reload, the stored thread may hold this message already.
      const stored = entries.some((entry) => entry.id === message);
      const accepted = (entry) => (stored ? [] : { ...entry, id: message ?? key, pending: false });
      entries = entries.flatMap((entry) => (entry.id === key ? accepted(entry) : entry));
    }
    if (!entries.some((entry) => entry.id === id)) {
      const replaced = !letter && asked?.type === "retry" ? entries.find((entry) => entry.id === asked.turn) : null;
      const turn = { id, thread, message, status: "running", receipts: replaced?.turn.receipts ?? [] };
      entries = withReply(entries, replyEntry(turn)).filter((entry) => entry !== replaced);
      if (!letter) asked = null;
    }
    this.#change({ entries, asked });
    if (letter) this.#sendNext();
  }

  /** A refused message goes back into the composer. */
  #refuse({ key, code, detail }) {
    const letter = this.#unsent.take(key);
    if (letter) this.#unsent.setDraft([letter.text, this.draft].filter(Boolean).join("\n"));
    // With the thread deleted elsewhere, no event will come to end a reply.
    const isGone = (entry) => entry.id === key || (code === "not_found" && isRunning(entry));
    this.#change({ entries: this.entries.filter((entry) => !isGone(entry)), problem: detail, asked: null });
    if (letter) this.#sendNext();
  }

  #drop(tooBig) {
    this.#change({ offline: true });
    if (tooBig) this.#refuse({ ...this.#unsent.outbox[0], detail: gettext("That message is too long to send.") });
  }

  #change(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}
