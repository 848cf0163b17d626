import { formatDay, gettext } from "../i18n.js";
import { html } from "../ui/preact.js";
import { useLasting } from "./hooks.js";
import { Reply } from "./reply.js";

const SLOW_SEND_MS = 1_000;

/** The thread's entries, with a line where the day changes. */
export function Messages({ conversation, talk }) {
  const { entries, busy } = conversation;
  let shownDay = gettext("Today");
  return entries.flatMap((entry, index) => {
    if (entry.role === "assistant") {
      const latest = !busy && index === entries.length - 1;
      return html`<${Reply} key=${entry.id} entry=${entry} latest=${latest} conversation=${conversation} talk=${talk} />`;
    }
    const [previousDay, day] = [shownDay, formatDay(entry.at)];
    shownDay = day;
    const said = html`<${Said} key=${entry.id} entry=${entry} />`;
    return day === previousDay ? said : [html`<p key=${day} class="transcript-day">${day}</p>`, said];
  });
}

function Said({ entry }) {
  const waiting = useLasting(Boolean(entry.pending), SLOW_SEND_MS);
  return html`<article class="said">
    <span class="visually-hidden">${gettext("You said:")}</span>
    <p class="said-text">${entry.text}</p>
    ${waiting && html`<p class="small muted">${gettext("Waiting to send…")}</p>`}
  </article>`;
}
