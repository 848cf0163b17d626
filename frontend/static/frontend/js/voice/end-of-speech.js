export const FRAME_MS = 50;

const REMEMBERED_MS = 6_000;
// Even fluent speech leaves this share of its frames at the level of the room.
const NOISE_SHARE = 0.1;
// A voice trails off, so it takes less to keep speech going than to begin it.
const ABOVE_NOISE_DB = { toBegin: 7, toGoOn: 5 };
const FAINTEST_SPEECH_DB = -65;
const NO_SIGNAL_DB = -95;
const FULL_SCALE_DB = 30;
// A click or a clock's tick is shorter.
const SYLLABLE_FRAMES = 3;

/**
 * Tells speech from the room's noise by loudness alone. Recent frames are judged afresh as the noise floor moves,
 * so a person may start at once, and a fan that comes on does not keep the microphone open.
 */
export class EndOfSpeech {
  begun = false;
  ended = false;
  /** How far the last frame stood above the noise, from 0 to 1. */
  loudness = 0;

  #pauseFrames;
  #levels = [];

  /** Speech has ended once it has paused for `pauseMs`. */
  constructor(pauseMs) {
    this.#pauseFrames = pauseMs / FRAME_MS;
  }

  /** `power` is the mean square of one frame's samples. */
  hear(power) {
    const level = 10 * Math.log10(power + 1e-12);
    // A microphone that is starting gives zeros, which say nothing about the room.
    if (!this.#levels.length && level < NO_SIGNAL_DB) return;
    const levels = (this.#levels = [...this.#levels, level].slice(-REMEMBERED_MS / FRAME_MS));
    const noise = [...levels].sort((one, other) => one - other)[Math.floor(levels.length * NOISE_SHARE)];
    const margin = this.begun ? ABOVE_NOISE_DB.toGoOn : ABOVE_NOISE_DB.toBegin;
    const threshold = Math.max(noise + margin, FAINTEST_SPEECH_DB);

    let [run, lastSyllable] = [0, -1];
    levels.forEach((each, index) => {
      run = each > threshold ? run + 1 : 0;
      if (run >= SYLLABLE_FRAMES) lastSyllable = index;
    });
    this.loudness = Math.min(1, Math.max(0, (level - threshold) / FULL_SCALE_DB));
    this.begun ||= lastSyllable >= 0;
    this.ended = this.begun && run === 0 && levels.length - lastSyllable > this.#pauseFrames;
  }
}
