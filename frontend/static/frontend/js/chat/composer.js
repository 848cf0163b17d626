import { fill, formatNumber, gettext } from "../i18n.js";
import { Button, Icon, Problem } from "../ui/elements.js";
import { html, useLayoutEffect, useReducer, useRef } from "../ui/preact.js";
import { isTalking, TalkBar, TalkButtons, TalkNotes } from "../voice/controls.js";

const SHOW_COUNT_FROM = 0.8;
// Safari sends the Enter that confirms pinyin after composition has ended, under this code.
const IME_KEY_CODE = 229;
const touchScreen = matchMedia("(pointer: coarse)");

export function Composer({ conversation, talk, limit, offline, onSend }) {
  const input = useRef();
  const [, redraw] = useReducer((count) => count + 1, 0);
  const { draft } = conversation;
  const answering = conversation.running || talk.speaker.busy;
  const talking = isTalking(talk);
  const hasText = draft.trim() !== "";

  useLayoutEffect(() => {
    input.current.style.height = "0";
    input.current.style.height = `${input.current.scrollHeight}px`;
  }, [draft, talking]);
  useLayoutEffect(() => void (touchScreen.matches || talking || input.current.focus()), [talking]);

  function onInput(event) {
    conversation.setDraft(event.target.value);
    redraw();
  }

  function stop() {
    conversation.stop();
    talk.hush();
    if (!touchScreen.matches) input.current.focus();
  }

  // A message over the limit is sent too: the server looks for an emergency in it before refusing it.
  function submit(event) {
    event.preventDefault();
    const text = conversation.draft.trim();
    if (!text) return;
    conversation.setDraft("");
    onSend(text);
    if (touchScreen.matches) input.current.blur();
    else input.current.focus();
  }

  function onKeyDown(event) {
    const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key === "Enter" && !event.shiftKey && !composing) submit(event);
  }

  const offlineText = gettext(
    "No connection. Your messages will go when it is back. In an emergency, call for help now.",
  );
  const labels = { input: gettext("Message HealthMate"), send: gettext("Send"), stop: gettext("Stop") };
  return html`<form class="composer chat-column" onSubmit=${submit}>
    <${Problem} text=${offline ? offlineText : conversation.problem}>
      ${!conversation.loaded && html`<${Button} label=${gettext("Retry")} onClick=${() => conversation.load()} />`}
    <//>
    <${TalkNotes} talk=${talk} />
    ${talking && html`<${TalkBar} talk=${talk} />`}
    <div class="composer-box" hidden=${talking}>
      <textarea ref=${input} rows="1" enterkeyhint="send" aria-label=${labels.input} placeholder=${labels.input}
        value=${draft} onInput=${onInput} onKeyDown=${onKeyDown} />
      ${
        answering &&
        html`<button type="button" class="button composer-stop" aria-label=${labels.stop} title=${labels.stop} onClick=${stop}>
        <${Icon} name="square" />
      </button>`
      }
      ${
        hasText
          ? html`<button class="button button-primary" aria-label=${labels.send} title=${labels.send}><${Icon} name="arrow-up" /></button>`
          : html`<${TalkButtons} talk=${talk} />`
      }
    </div>
    <${Count} count=${[...draft].length} limit=${limit} />
  </form>`;
}

function Count({ count, limit }) {
  if (count < limit * SHOW_COUNT_FROM) return null;
  const numbers = { count: formatNumber(count), limit: formatNumber(limit) };
  const text = fill(gettext("%(count)s of at most %(limit)s characters"), numbers);
  return html`<p class="composer-count ${count > limit ? "field-error" : "field-help"}">${text}</p>`;
}
