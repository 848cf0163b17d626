import { formatDate, formatPeriod } from "../calendar.js";
import { fill, formatDay, gettext } from "../i18n.js";
import { Button } from "../ui/elements.js";
import { html } from "../ui/preact.js";

export const TYPES = {
  fact: gettext("Fact"),
  symptom: gettext("Symptom"),
  event: gettext("Event"),
  preference: gettext("Preference"),
  plan: gettext("Plan"),
  mood: gettext("Feeling"),
  summary: gettext("Summary"),
};

export function Memory({ memory, actions }) {
  const { type, text, pinned, date, last_date: last, sources, history = [], episodes = [] } = memory;
  const action = (icon, label, run, rest) =>
    html`<${Button} kind="quiet" icon=${icon} label=${label} onClick=${() => run(memory)} ...${rest} />`;
  const buttons = [
    action("pin", pinned ? gettext("Unpin") : gettext("Pin"), actions.onPin),
    type !== "summary" && action("pencil", gettext("Edit"), actions.onEdit),
    action("trash", gettext("Forget"), actions.onForget),
  ];
  const earlier = (old) =>
    html`<p class="row-detail">${fill(gettext("Before (%(day)s): %(text)s"), { day: formatDate(old.date), text: old.text })}</p>`;
  const gathered = html`<details>
    <summary>${gettext("What this was written from")}</summary>
    <ul role="list">${episodes.map((episode) => html`<${Memory} key=${episode.id} memory=${episode} actions=${actions} />`)}</ul>
  </details>`;
  const byHand = !sources.length && type !== "summary";
  return html`<li class="memory">
    <p class="cluster row-detail">
      <span class="badge">${TYPES[type]}</span>
      ${formatPeriod(date, last ?? date)}${pinned && html`<strong>${gettext("Pinned: every reply knows this")}</strong>`}
    </p>
    <p class="memory-text">${text}</p>
    ${history.map(earlier)}
    ${sources.slice(0, 3).map((source) => html`<${Source} source=${source} text=${text} />`)}
    ${byHand && html`<p class="row-detail">${gettext("You added this yourself.")}</p>`}
    ${episodes.length > 0 && gathered}
    <div class="cluster memory-actions">${buttons}</div>
  </li>`;
}

/** A memory is mostly its own quote, which is then not shown twice. */
function Source({ source: { quote, thread, at }, text }) {
  const link = fill(gettext("Your words in a chat · %(day)s"), { day: formatDay(at) });
  return html`${quote !== text && html`<blockquote class="memory-quote small">${quote}</blockquote>`}
    <a class="memory-source small" href="/chat/${thread}">${link}</a>`;
}
