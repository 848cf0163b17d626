import { api } from "../api.js";
import { KeptSocket } from "../socket.js";

const LATEST = 10;
const MOST_SHOWN = 3;
const WORTH_SHOWING_MS = 3 * 3600_000;
const UNDO_STAYS_MS = 30_000;
const RETRY_AFTER_MS = 10_000;
const CHECK_IN_LINK = /^\/chat\/nudge\/([\w-]+)$/;

export const isCheckIn = ({ link }) => CHECK_IN_LINK.test(link);

/** The reminders and check-ins that wait for an answer. It dispatches `change`. */
export class Notices extends EventTarget {
  #onArrival;
  #latest = [];
  #known = null;
  #closed = new Set();
  #kept = new Map();
  #requests = 0;

  /** `onArrival` gets each notification that comes while the page is open. */
  constructor({ onArrival }) {
    super();
    this.#onArrival = onArrival;
    new KeptSocket("/ws/inbox", { onFrame: () => this.#refresh() });
  }

  /** Newest first. A dose and its follow-up count as one. */
  get shown() {
    const isOpen = ({ id, read }) => !this.#closed.has(id) && (!read || this.#kept.has(id));
    const newestAbout = (dose) => this.#latest.find(({ doses }) => doses.some(({ id }) => id === dose.id));
    const isNewest = (notice) => !notice.doses.length || notice.doses.some((dose) => newestAbout(dose) === notice);
    return this.#latest.filter((notice) => isOpen(notice) && isNewest(notice)).slice(0, MOST_SHOWN);
  }

  /** Marking its doses makes a notification read, but its Undo must stay for a while. */
  keep({ id }) {
    clearTimeout(this.#kept.get(id));
    this.#kept.set(id, setTimeout(() => this.#kept.delete(id) && this.#change(), UNDO_STAYS_MS));
  }

  close({ id }) {
    this.#closed.add(id);
    this.#change();
    api.post(`/notifications/${id}/read`).catch(() => {}); // It merely stays unread.
  }

  /** Opens the newest notice if it is a check-in, and gives the id of its thread. */
  async takeCheckIn() {
    const [newest] = this.shown;
    if (!newest || !isCheckIn(newest)) return null;
    this.#closed.add(newest.id);
    this.#change();
    // If this fails, the answer goes to the thread on show.
    const thread = await api.post(`/nudges/${newest.link.match(CHECK_IN_LINK)[1]}/open`).catch(() => null);
    return thread?.id;
  }

  async #refresh() {
    const request = ++this.#requests;
    const page = await api.get("/notifications", { limit: LATEST }).catch(() => null);
    if (request !== this.#requests) return;
    if (!page) return setTimeout(() => request === this.#requests && this.#refresh(), RETRY_AFTER_MS);

    const before = this.shown;
    const isCurrent = ({ id, at }) => Date.now() - new Date(at) < WORTH_SHOWING_MS || before.some((one) => one.id === id);
    this.#latest = page.results.filter(isCurrent);
    const arrived = this.#latest.filter(({ id, read }) => this.#known && !this.#known.has(id) && !read);
    this.#known = new Set(page.results.map(({ id }) => id));
    this.#change();
    arrived.reverse().forEach(this.#onArrival);
  }

  #change() {
    this.dispatchEvent(new Event("change"));
  }
}
