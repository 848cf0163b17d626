/** What a person has typed in one thread and the server has not yet taken. It lasts as long as the tab. */
export class Unsent {
  #user;
  #slot;

  constructor(user, thread) {
    this.#user = user;
    this.#slot = this.#slotFor(thread);
    const { draft = "", outbox = [] } = JSON.parse(sessionStorage.getItem(this.#slot) ?? "{}");
    this.draft = draft;
    /** Sent messages, oldest first, as `{key, text}`. The key makes it safe to send one again. */
    this.outbox = outbox;
  }

  setDraft(text) {
    this.draft = text;
    this.#save();
  }

  post(text) {
    // crypto.randomUUID is missing from pages served over plain HTTP.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.outbox.push({ key, text });
    this.#save();
    return key;
  }

  /** Takes a message out of the outbox and gives it, if it was there. */
  take(key) {
    const letter = this.outbox.find((each) => each.key === key);
    this.outbox = this.outbox.filter((each) => each !== letter);
    this.#save();
    return letter;
  }

  moveTo(thread) {
    sessionStorage.removeItem(this.#slot);
    this.#slot = this.#slotFor(thread);
    this.#save();
  }

  #slotFor(thread) {
    return `unsent:${this.#user}:${thread ?? "new"}`;
  }

  #save() {
    sessionStorage.setItem(this.#slot, JSON.stringify({ draft: this.draft, outbox: this.outbox }));
  }
}
