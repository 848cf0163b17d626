import { gettext } from "../i18n.js";
import { FRAME_MS } from "./end-of-speech.js";

// Chrome and Firefox record the first, and Safari the second.
const FORMATS = ["audio/webm;codecs=opus", "audio/mp4"];
const BITS_PER_SECOND = 64_000;
// Nothing plays while it records, and the browser's clean-up would alter what the voice diary measures.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };
// The meter hears the band where speech is strong, and so neither rumble nor hiss.
const SPEECH_BAND = { type: "bandpass", frequency: 700, Q: 0.6 };

/** `message` says what to do about it. */
export class MicrophoneError extends Error {}

function explain({ name }) {
  if (name === "NotAllowedError" || name === "SecurityError") {
    return gettext(
      "The microphone is not allowed. Tap the icon beside the address of this page, allow the microphone, and try again.",
    );
  }
  if (name === "NotFoundError") return gettext("No microphone was found. Connect one, or type instead.");
  return gettext("The microphone could not be started. Close any other app that uses it, and try again.");
}

/** Safari's switch between a call's audio and ordinary playback, which sounds even on a silenced phone. */
function setAudioSession(type) {
  if (navigator.audioSession) navigator.audioSession.type = type;
}
setAudioSession("playback");

/** An open microphone. It is muted except while it records. */
export class Microphone {
  #stream;
  #track;
  #context = null;
  #recorder = null;
  #onFrame = null;

  /** `onLost` is called if it is unplugged or its permission is withdrawn. */
  static async open(onLost) {
    if (!isSecureContext) {
      throw new MicrophoneError(
        gettext("Browsers allow the microphone only on secure (https) pages, and this one is not. Ask whoever runs this site to turn on HTTPS. You can still type, or use the microphone on your keyboard."),
      );
    }
    if (!navigator.mediaDevices || !window.MediaRecorder) {
      throw new MicrophoneError(gettext("This browser cannot record. Open HealthMate in Chrome, Safari or Firefox."));
    }
    setAudioSession("play-and-record");
    try {
      return new Microphone(await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED }), onLost);
    } catch (error) {
      setAudioSession("playback");
      throw new MicrophoneError(explain(error));
    }
  }

  constructor(stream, onLost) {
    this.#stream = stream;
    [this.#track] = stream.getAudioTracks();
    this.#track.onended = onLost;
  }

  /** Starts a recording in place of any other. `onFrame` gets the power of each frame. */
  record(onFrame) {
    this.#recorder?.stop();
    this.#track.enabled = true;
    this.#onFrame = onFrame;
    const mimeType = FORMATS.find((format) => MediaRecorder.isTypeSupported(format));
    this.#recorder = new MediaRecorder(this.#stream, { mimeType, audioBitsPerSecond: BITS_PER_SECOND });
    this.#recorder.start();
    // Only now, so that the first word does not wait for it. With no meter, a recording would never end.
    if (!this.#context) this.#startMeter().catch(() => this.#track.readyState === "live" && this.#track.onended());
  }

  /** Ends the recording, and gives it. */
  take() {
    const clip = new Promise((resolve) => (this.#recorder.ondataavailable = ({ data }) => resolve(data)));
    this.mute();
    return clip;
  }

  mute() {
    this.#recorder?.stop();
    this.#recorder = this.#onFrame = null;
    this.#track.enabled = false;
  }

  close() {
    this.mute();
    this.#track.stop();
    this.#context?.close();
    setAudioSession("playback");
  }

  async #startMeter() {
    const context = (this.#context = new AudioContext());
    await context.audioWorklet.addModule(new URL("meter.js", import.meta.url));
    const meter = new AudioWorkletNode(context, "meter", { processorOptions: { frameMs: FRAME_MS } });
    meter.port.onmessage = ({ data }) => this.#onFrame?.(data);
    // The meter puts out silence, but a browser may skip a node that leads nowhere.
    const source = context.createMediaStreamSource(this.#stream);
    source.connect(new BiquadFilterNode(context, SPEECH_BAND)).connect(meter).connect(context.destination);
    await context.resume();
  }
}
