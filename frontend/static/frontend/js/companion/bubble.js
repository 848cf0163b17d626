import { DoseActions } from "../care/doses.js";
import { Reply } from "../chat/reply.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { html, useLayoutEffect, useRef } from "../ui/preact.js";
import { isCheckIn } from "./notices.js";

/** The last exchange and what waits for an answer, the newer first. It scrolls to keep up with the voice. */
export function Bubble({ conversation, talk, notices, name }) {
  const { entries, busy, inEmergency } = conversation;
  const said = entries.findLast(({ role }) => role === "user");
  const reply = entries.at(-1)?.role === "assistant" ? entries.at(-1) : null;
  const waiting = notices.shown;
  const noticesLead = waiting.length > 0 && !inEmergency && !busy && !(new Date(said?.at) > new Date(waiting[0].at));

  const scroller = useRef();
  const progress = inEmergency || noticesLead ? 0 : talk.narration?.progress;
  useLayoutEffect(() => void (scroller.current.scrollTop = 0), [said?.id, inEmergency, noticesLead && waiting[0].id]);
  useLayoutEffect(() => {
    const element = scroller.current;
    const top = progress * (element.querySelector(".reply-text")?.offsetHeight ?? 0) - element.clientHeight / 4;
    if (top > element.scrollTop) element.scrollTop = top;
  }, [progress]);

  const hello = name ? fill(gettext("Hello, %(name)s"), { name }) : gettext("Hello");
  const greeting = html`<div class="centered"><h2>${hello}</h2><p class="muted">${gettext("How are you feeling today?")}</p></div>`;
  const exchange = html`<div key="exchange" class="stack stack-tight">
    ${said && !inEmergency && html`<p class="bubble-said"><span class="visually-hidden">${gettext("You said:")}</span><q>${said.text}</q></p>`}
    ${reply && html`<${Reply} key=${reply.id} entry=${reply} latest=${!busy} ...${{ conversation, talk }} />`}
  </div>`;
  const cards = waiting.map((notice) => html`<${Waiting} key=${notice.id} ...${{ notice, notices }} />`);

  return html`<div class="bubble">
    <div ref=${scroller} class="bubble-scroll stack" role="region" aria-label=${gettext("Conversation")} tabindex="0">
      ${entries.length ? !noticesLead && exchange : conversation.loaded && !noticesLead && greeting}
      <div class="bubble-notices stack" aria-live="polite">${cards}</div>
    </div>
  </div>`;
}

function Waiting({ notice, notices }) {
  const { text, at, doses } = notice;
  const buttons = (dose) => html`<div key=${dose.id} class="stack stack-tight" role="group" aria-label=${dose.title}>
    ${doses.length > 1 && html`<strong>${dose.title}</strong>`}
    <${DoseActions} dose=${dose} />
  </div>`;
  const hint = isCheckIn(notice) && notice === notices.shown[0] && ` · ${gettext("Speak or type to answer")}`;
  return html`<section class="stack stack-tight" aria-label=${gettext("New notification")} onClick=${() => notices.keep(notice)}>
    <div class="bubble-notice">
      <span class="tile"><${Icon} name=${isCheckIn(notice) ? "sun" : "bell"} /></span>
      <div class="grow"><p class="notice-text">${text}</p><p class="row-detail">${formatInstant(at)}${hint}</p></div>
      <${Button} kind="icon" icon="x" label=${gettext("Close")} onClick=${() => notices.close(notice)} />
    </div>
    ${doses.map(buttons)}
  </section>`;
}
