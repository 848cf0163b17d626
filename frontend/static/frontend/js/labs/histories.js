import { formatDate } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { Icon } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { Value } from "./flags.js";

export const rangeText = (range) => range && fill(gettext("Range %(range)s"), { range });

export function Histories({ histories }) {
  if (!histories.length) return html`<p class="empty">${gettext("No lab results yet.")}</p>`;
  const flagged = histories.filter(({ results }) => results.at(-1).flag);
  const others = histories.filter((history) => !flagged.includes(history));
  const advice = gettext("One result outside its range is not a diagnosis. Your doctor can say what it means for you.");
  return html`<${Group} title=${gettext("Flagged when last tested")} histories=${flagged} />
    ${flagged.length > 0 && html`<p class="small muted lab-aside">${advice}</p>`}
    <${Group} title=${flagged.length ? gettext("Other results") : gettext("Latest results")} histories=${others} />`;
}

function Group({ title, histories }) {
  if (!histories.length) return null;
  return html`<h2 class="section-title">${title}</h2>
    <div class="rows">${histories.map((history) => html`<${History} key=${history.key} history=${history} />`)}</div>`;
}

function History({ history: { name, about, results, chart } }) {
  const [open, setOpen] = useState(false);
  const latest = results.at(-1);
  const entry = (result) => html`<a class="row" href="#${result.report_id}">
    <span class="grow">${formatDate(result.date)}<span class="row-detail">${rangeText(result.range)}</span></span>
    <${Value} ...${result} />
  </a>`;
  const more = html`<div class="lab-more stack stack-tight">
    ${about && html`<p>${about}</p>`}
    ${chart && html`<${Chart} chart=${chart} small />`}
    ${chart?.series[0].band && html`<p class="small muted">${gettext("The shaded band is the latest report's range.")}</p>`}
    <div>${[...results].reverse().map(entry)}</div>
  </div>`;
  return html`<details class="lab-entry" onToggle=${(event) => setOpen(event.target.open)}>
    <summary class="row">
      <span class="grow"><span class="row-title">${name}</span><span class="row-detail">${formatDate(latest.date)}</span></span>
      <${Value} ...${latest} />
      <${Icon} name="chevron-down" />
    </summary>
    ${open && more}
  </details>`;
}
