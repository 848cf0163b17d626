import { addDays, formatMoment, today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Amount, Standing } from "../records/amount.js";
import { iconOf, subjectOf } from "../records/subjects.js";
import { DEFAULT_DAYS } from "../trends/view.js";
import { Icon, Note, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

export function LatestReadings({ revision }) {
  const { data, error } = useResource("/readings/latest", null, revision);
  if (!data) return html`<${Problem} text=${error?.message} />`;
  const none = html`<${Note} icon="message-circle">
    ${gettext("Nothing recorded yet. Tap a button above, or just say it in the chat: “bp 135/85 this morning”.")}
  <//>`;
  const cards = html`<ul class="latest" role="list">
    ${data.results.map((reading) => html`<li key=${reading.metric}><${Latest} reading=${reading} /></li>`)}
  </ul>`;
  return html`<section class="stack stack-tight" aria-labelledby="latest">
    <h2 id="latest" class="section-title">${gettext("Latest readings")}</h2>
    <${Problem} text=${error?.message} />
    ${data.results.length ? cards : none}
  </section>`;
}

function Latest({ reading: { metric, date, time, display, total, standing } }) {
  const subject = subjectOf(metric);
  const isRecent = date > addDays(today(), -DEFAULT_DAYS);
  return html`<a class="card latest-card" href="/trends?metric=${subject}${isRecent ? "" : `&to=${today()}`}">
    <span class="latest-label"><${Icon} name=${iconOf(subject)} />${(total ?? display).label}</span>
    <${Amount} text=${(total ?? display).text} />
    <span class="row-detail">${formatMoment({ date, time: total ? null : time })}</span>
    <${Standing} standing=${standing} />
  </a>`;
}
