import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Listener } from "./listener.js";
import { Narration, sentencesOf } from "./narration.js";
import { Speaker } from "./speaker.js";

// A room's echo and a Bluetooth speaker both run on after the last sample.
const ECHO_MS = 500;
const MOST_MISSES = 3;

/**
 * The spoken side of a conversation. It takes turns: the microphone is muted whenever anything is being said,
 * so HealthMate never hears itself. It dispatches `change`.
 */
export class Talk extends EventTarget {
  handsFree = false;
  /** A remark that is no fault, such as that nothing was heard. */
  remark = null;
  narration = null;
  speaker = new Speaker();
  listener = new Listener({
    onHeard: (text) => (text ? this.#send(text) : this.#miss()),
    onSilence: () => this.#rest(gettext("It has been quiet for a while, so I stopped listening.")),
    onFailure: () => (this.handsFree = false),
  });

  #conversation;
  #onSend;
  #speaksAll;
  #askedAloud = false;
  #misses = 0;
  #announcements = [];
  #echo = null;

  /** `onSend` takes what was heard. With `speaksAll`, typed messages are answered aloud whatever the settings say. */
  constructor(conversation, { onSend, speaksAll = false }) {
    super();
    [this.#conversation, this.#onSend, this.#speaksAll] = [conversation, onSend, speaksAll];
    conversation.addEventListener("turn", ({ detail }) => this.#follow(detail));
    for (const part of [conversation, this.speaker, this.listener]) part.addEventListener("change", () => this.#change());
    addEventListener("pagehide", () => this.end());
    api.get("/voice/settings").then(
      (settings) => {
        this.speaker.settings = settings;
        this.#speaksAll ||= settings.speak_replies;
      },
      () => {}, // The defaults serve.
    );
  }

  /** The microphone's button: it sends what was said, or else interrupts and listens. */
  tap() {
    if (this.listener.phase === "listening") return this.listener.finish();
    if (this.listener.phase !== "off") return;
    this.hush();
    this.speaker.unlock();
    this.#misses = 0;
    this.listener.listen({ handsFree: this.handsFree });
  }

  startHandsFree() {
    this.handsFree = true;
    this.tap();
  }

  /** Stops speaking. The reply still arrives as text. */
  hush() {
    this.#askedAloud = false;
    this.remark = this.narration = null;
    this.speaker.stop();
  }

  end() {
    this.handsFree = false;
    this.listener.close();
    this.hush();
  }

  /** To be called during the tap or key press that sends a typed message. */
  noteTyped() {
    this.end();
    if (this.#speaksAll) this.speaker.unlock();
  }

  /** To be called during a tap. */
  readAloud(text) {
    this.hush();
    this.speaker.unlock();
    this.announce(text);
  }

  /** Says something unasked, once neither side is speaking. */
  announce(text) {
    this.#announcements.push(text);
    this.#announceIfFree();
  }

  async #send(text) {
    this.#misses = 0;
    this.remark = null;
    this.#askedAloud = true;
    await this.#onSend(text);
  }

  #miss() {
    this.remark = gettext("I heard nothing. Come a little closer and try again.");
    if (++this.#misses >= MOST_MISSES) this.#rest(this.remark);
  }

  #rest(remark) {
    this.end();
    this.remark = remark;
    this.#change();
  }

  #follow(event) {
    if (event.type === "started" && (this.#askedAloud || (this.#speaksAll && !this.listener.inUse))) {
      this.#stopWaitingForSpeech();
      this.narration = new Narration(this.speaker, { turn: event.turn, readsBack: this.#askedAloud });
      this.#askedAloud = false;
    }
    const { turn } = this.#conversation.entries.find(({ id }) => id === event.turn);
    if (turn.mode === "safety" && this.handsFree && !this.listener.inUse) {
      // A call for help comes next, which must not be taken for a message.
      this.handsFree = false;
      this.listener.close();
    }
    if (this.narration?.turn === event.turn) this.narration.follow(event, turn);
  }

  #stopWaitingForSpeech() {
    if (this.listener.phase !== "off" && !this.listener.inUse) this.listener.pause();
  }

  get #isAnswering() {
    const awaited = this.#askedAloud || this.narration?.ended === false;
    return this.speaker.busy || (awaited && this.#conversation.busy);
  }

  #announceIfFree() {
    if (!this.#announcements.length || this.#isAnswering || this.listener.inUse) return;
    this.#stopWaitingForSpeech();
    for (const sentence of this.#announcements.splice(0).flatMap(sentencesOf)) this.speaker.say(sentence);
  }

  #carryOn() {
    this.#announceIfFree();
    if (this.handsFree && this.listener.phase === "off" && !this.#isAnswering) this.listener.listen({ handsFree: true });
  }

  #change() {
    // A refused message gets no reply, and goes back to the composer, which hands-free hides.
    if (this.#askedAloud && this.#conversation.problem && !this.#conversation.busy && !this.listener.inUse) {
      this.#askedAloud = false;
      this.end();
    }
    clearTimeout(this.#echo);
    this.#echo = setTimeout(() => this.#carryOn(), ECHO_MS);
    this.dispatchEvent(new Event("change"));
  }
}
