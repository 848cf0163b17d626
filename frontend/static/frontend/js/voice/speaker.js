import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { plainText } from "../ui/plain-text.js";
import { findBrowserVoice, sayWithBrowserVoice, unlockBrowserVoice } from "./browser-voice.js";

const RESUMES_WITHIN_MS = 1_000;

/** Says sentences in order, fetching the next while one plays. It dispatches `change`. */
export class Speaker extends EventTarget {
  /** True from the first sound until nothing is left to say. */
  sounding = false;
  problem = null;
  /** The user's settings, for the browser's voice. The server applies them to its own. */
  settings = { engine: null, speed: 1 };

  #context = null;
  #queue = [];
  #playing = null;

  get busy() {
    return this.#queue.length > 0;
  }

  /** The browser wants a tap before it makes a sound. */
  get locked() {
    return this.#context?.state !== "running";
  }

  /** To be called during a tap or a key press, after which sound may start at any time. */
  unlock() {
    this.#resume();
    if (navigator.userActivation?.isActive !== false) unlockBrowserVoice();
  }

  /** `onSaid` is called unless the sentence is cut short. */
  say(text, onSaid) {
    this.#queue.push({ text, onSaid });
    if (this.#queue.length === 1) this.#sayAll();
    else if (this.sounding) this.#fetch(this.#queue[1]);
  }

  stop() {
    this.#playing?.abort();
    this.#queue = [];
    this.#change({ sounding: false, problem: null });
  }

  async #sayAll() {
    const { signal } = (this.#playing = new AbortController());
    this.#change({ problem: null });
    while (this.busy) {
      const [sentence] = this.#queue;
      const sound = await this.#fetch(sentence);
      if (signal.aborted) return;
      if (this.#queue[1]) this.#fetch(this.#queue[1]);
      await (sound instanceof AudioBuffer ? this.#play(sound, signal) : this.#recite(sound, signal));
      if (signal.aborted) return;
      this.#queue.shift();
      sentence.onSaid?.();
      this.#change({ sounding: this.sounding && this.busy });
    }
  }

  /** Gives audio, or `{spoken, language}` for the browser's voice, which also stands in when the server fails. */
  #fetch(sentence) {
    const { text } = sentence;
    this.#resume();
    return (sentence.sound ??= api
      .post("/voice/speech", { text })
      .then((answer) => (answer instanceof ArrayBuffer ? this.#context.decodeAudioData(answer) : answer))
      .catch(() => ({ spoken: plainText(text), language: /\p{Script=Han}/u.test(text) ? "zh" : "en" })));
  }

  async #play(buffer, signal) {
    await Promise.race([this.#resume(), new Promise((resolve) => setTimeout(resolve, RESUMES_WITHIN_MS))]);
    if (signal.aborted || this.locked) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start();
    signal.onabort = () => source.stop();
    this.#change({ sounding: true });
    await new Promise((resolve) => (source.onended = resolve));
  }

  async #recite({ spoken, language }, signal) {
    if (!spoken) return;
    const voice = await findBrowserVoice(language, { allowOnline: this.settings.engine === "browser" });
    if (signal.aborted) return;
    if (!voice) {
      const problem = gettext("This could not be spoken: no voice for its language is ready, here or on this device.");
      return this.#change({ problem });
    }
    this.#change({ sounding: true });
    await sayWithBrowserVoice(spoken, { voice, rate: this.settings.speed, signal });
  }

  #resume() {
    this.#context ??= Object.assign(new AudioContext(), { onstatechange: () => this.#change() });
    return this.#context.resume();
  }

  #change(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}
