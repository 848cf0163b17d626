const LISTED_WITHIN_MS = 1_000;
// Apple lists joke voices first.
const PLAIN_VOICES = /Samantha|Daniel|Ting-?ting/i;
const MANDARIN = /^zh[-_](CN|TW|Hans)/i;
const synthesis = window.speechSynthesis;

// Chrome ends an utterance without a word if nothing refers to it.
let utterance;

async function voices() {
  if (!synthesis) return [];
  if (!synthesis.getVoices().length) {
    await new Promise((resolve) => {
      synthesis.onvoiceschanged = resolve;
      setTimeout(resolve, LISTED_WITHIN_MS);
    });
  }
  return synthesis.getVoices();
}

/** The best voice for `en` or `zh`, if there is one. One that works online sends the text to its maker. */
export async function findBrowserVoice(language, { allowOnline }) {
  const merit = (voice) =>
    8 * voice.localService + 4 * MANDARIN.test(voice.lang) + 2 * PLAIN_VOICES.test(voice.name) + voice.default;
  const fitting = (await voices()).filter((voice) => voice.lang.startsWith(language) && (voice.localService || allowOnline));
  return fitting.sort((one, other) => merit(other) - merit(one))[0];
}

/** Safari speaks unasked only after it has once spoken during a tap. */
export function unlockBrowserVoice() {
  if (synthesis && !utterance) synthesis.speak((utterance = new SpeechSynthesisUtterance("")));
}

/** Resolves when the words have been said, or `signal` has cut them short. */
export function sayWithBrowserVoice(words, { voice, rate, signal }) {
  return new Promise((resolve) => {
    const ending = { onend: resolve, onerror: resolve };
    utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate, ...ending });
    signal.onabort = () => resolve(synthesis.cancel());
    synthesis.speak(utterance);
  });
}
