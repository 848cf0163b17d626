import { fill, gettext } from "../i18n.js";

const SENTENCE_END = /[。！？]+[”」）*]*|(^\s*\d+|\b(?:Dr|Mrs?|Ms|St))?[.!?]\**\s+(?=[A-Z*])/gm;
const CLOCK = /\d+:\d\d/g;

export function sentencesOf(text) {
  // A full stop after a list's number or a title ends no sentence.
  const lines = text.replace(SENTENCE_END, (end, opening) => (opening ? end : `${end}\n`)).split("\n");
  return lines.map((line) => line.trim()).filter((line) => /[\p{L}\p{N}]/u.test(line));
}

const squashed = (text) => text.replace(/\s/g, "");
const numbersIn = (text) => text.match(/\d+(?:[.,]\d+)*/g) ?? [];

/** What a listener still needs to hear of a turn's writes, so that a misheard number is noticed. */
function readBack({ reply, receipts }) {
  const said = numbersIn(reply);
  return receipts.flatMap(({ kind, state, text }) => {
    if (state === "waiting") return fill(gettext("Please confirm on the screen: %(what)s"), { what: text });
    const numbers = numbersIn(kind === "reading" ? text.replace(CLOCK, "") : text);
    return state === "done" && numbers.some((number) => !said.includes(number)) ? text : [];
  });
}

/** Speaks one reply as it arrives. The server has checked each delta, and ends it with a whole sentence. */
export class Narration {
  ended = false;

  #speaker;
  #text = "";
  #heard = "";
  /** After a reset, the part of the reply that stands is sent again. */
  #repeating = false;

  constructor(speaker, { turn, readsBack }) {
    this.#speaker = speaker;
    Object.assign(this, { turn, readsBack });
  }

  /** How much of the text so far has been said, from 0 to 1. */
  get progress() {
    return Math.min(1, this.#heard.length / Math.max(1, squashed(this.#text).length));
  }

  /** `turn` is the turn as this event leaves it. */
  follow(event, turn) {
    if (event.type === "reset") {
      this.#speaker.stop();
      this.#text = "";
      this.#repeating = true;
    }
    if (turn.status !== "stopped" && turn.reply.startsWith(this.#text)) this.#add(turn.reply.slice(this.#text.length));
    if (event.type !== "done" && event.type !== "error") return;
    this.ended = true;
    const closing = [...(this.readsBack ? readBack(turn) : []), event.detail ?? ""];
    for (const sentence of closing.flatMap(sentencesOf)) this.#speaker.say(sentence);
  }

  #add(text) {
    this.#text += text;
    for (const sentence of sentencesOf(text)) {
      this.#repeating &&= this.#heard.includes(squashed(sentence));
      if (!this.#repeating) this.#speaker.say(sentence, () => (this.#heard += squashed(sentence)));
    }
  }
}
