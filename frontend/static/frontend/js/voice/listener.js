import { api, ApiError } from "../api.js";
import { gettext } from "../i18n.js";
import { EndOfSpeech, FRAME_MS } from "./end-of-speech.js";
import { Microphone, MicrophoneError } from "./microphone.js";

// Someone who can end a recording with a tap is given longer to think.
const PAUSE_MS = { handsFree: 1_300, tapped: 3_500 };
const GIVE_UP_MS = { handsFree: 120_000, tapped: 15_000 };
// Hands-free starts its recording afresh this often while nobody speaks, so that none opens with a long silence.
const FRESH_EVERY_MS = 5_000;
const SHORT_OF_LIMIT_MS = 2_000;
const POLL_MS = { downloading: 1_000, loading: 250 };
// Two quick taps record a header and no sound, which the server would refuse as not audio.
const FEWEST_BYTES = 1_000;

const isPreparing = (model) => ["downloading", "loading"].includes(model?.state);

/** Turns one utterance at a time into text. It dispatches `change`, and `level` with each frame's loudness. */
export class Listener extends EventTarget {
  /** One of off, opening, listening and transcribing. */
  phase = "off";
  problem = null;
  /** A recording that the server could not take just then. */
  unsent = null;

  #handlers;
  #microphone = null;
  #model = null;
  #speech = null;
  #handsFree = false;
  /** Counts starts and stops, so that a step that was overtaken does nothing. */
  #attempt = 0;

  /** `handlers` has `onHeard(text)`, which is awaited, `onSilence()` and `onFailure()`. */
  constructor(handlers) {
    super();
    this.#handlers = handlers;
  }

  /** The speech model's status, while it is being fetched or loaded. */
  get preparing() {
    return this.phase !== "off" && isPreparing(this.#model) ? this.#model : null;
  }

  /** Someone is speaking, or has asked to. */
  get inUse() {
    return this.phase === "transcribing" || (this.phase !== "off" && (!this.#handsFree || this.#speech.begun));
  }

  /** Hands-free keeps the microphone open between utterances, since Safari may otherwise ask for it again. */
  async listen({ handsFree }) {
    const attempt = ++this.#attempt;
    const mode = handsFree ? "handsFree" : "tapped";
    this.#handsFree = handsFree;
    this.#speech = new EndOfSpeech(PAUSE_MS[mode]);
    this.#change({ phase: "opening", problem: null, unsent: null });
    if (!this.#microphone) await this.#open(attempt);
    if (attempt !== this.#attempt) return;

    let [waitedMs, recordedMs] = [0, 0];
    const onFrame = (power) => {
      const speech = this.#speech;
      speech.hear(power);
      this.dispatchEvent(new CustomEvent("level", { detail: speech.loudness }));
      waitedMs += FRAME_MS;
      recordedMs += FRAME_MS;
      if (speech.ended || recordedMs > this.#model?.max_seconds * 1000 - SHORT_OF_LIMIT_MS) return this.finish();
      if (speech.begun) return;
      if (waitedMs > GIVE_UP_MS[mode]) return handsFree ? this.#handlers.onSilence() : this.finish();
      if (handsFree && recordedMs > FRESH_EVERY_MS && speech.loudness === 0) {
        recordedMs = 0;
        this.#microphone.record(onFrame);
      }
    };
    this.#microphone.record(onFrame);
    this.#change({ phase: "listening" });
  }

  async finish() {
    const clip = this.#microphone.take();
    const attempt = ++this.#attempt;
    this.#change({ phase: "transcribing" });
    await clip;
    if (attempt !== this.#attempt) return;
    if (!this.#handsFree) this.#release();
    this.#transcribe(await clip);
  }

  sendAgain() {
    this.#transcribe(this.unsent);
  }

  /** Drops what is being recorded or transcribed. */
  pause() {
    this.#attempt++;
    this.#microphone?.mute();
    this.#change({ phase: "off" });
  }

  close() {
    this.#release();
    Object.assign(this, { problem: null, unsent: null });
    this.pause();
  }

  async #open(attempt) {
    try {
      const microphone = await Microphone.open(() => this.#fail(gettext("The microphone was disconnected.")));
      if (attempt !== this.#attempt) return microphone.close();
      this.#microphone = microphone;
    } catch (error) {
      if (!(error instanceof MicrophoneError)) throw error;
      if (attempt === this.#attempt) this.#fail(error.message);
      return;
    }
    // The model loads while the person speaks. If this fails, so will the upload, which says why.
    api.post("/voice/status").then((model) => this.#learn(model), () => {});
  }

  #learn(model) {
    this.#model = model;
    if (model.state === "off") this.#fail(model.detail);
    else this.#change();
  }

  /** A download can outlast any request, so the recording waits here. */
  async #waitForModel(attempt) {
    while (attempt === this.#attempt) {
      this.#learn(await api.get("/voice/status"));
      if (!isPreparing(this.#model)) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS[this.#model.state]));
    }
  }

  async #transcribe(clip) {
    const attempt = ++this.#attempt;
    this.#change({ phase: "transcribing", problem: null, unsent: null });
    try {
      if (this.#model?.state !== "ready") await this.#waitForModel(attempt);
      if (attempt !== this.#attempt) return;
      const form = new FormData();
      form.append("audio", clip, "speech");
      const { text } = clip.size >= FEWEST_BYTES ? await api.post("/voice/transcriptions", form) : { text: "" };
      if (attempt === this.#attempt) await this.#handlers.onHeard(text.trim());
      if (attempt === this.#attempt) this.pause();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const mayPass = error.status === 0 || error.status === 429 || error.status >= 500;
      if (attempt === this.#attempt) this.#fail(error.message, mayPass ? clip : null);
    }
  }

  #fail(problem, unsent = null) {
    this.close();
    this.#handlers.onFailure();
    this.#change({ problem, unsent });
  }

  #release() {
    this.#microphone?.close();
    this.#microphone = null;
  }

  #change(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}
