// The card at the top of Trends: headline figures and the chart.
import { fill, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { Amount } from "../records/amount.js";
import { iconOf, PRESSURE } from "../records/subjects.js";
import { Chart } from "../ui/chart.js";
import { Button, Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { DatePicker, Segments } from "./controls.js";
import { lastDays, UNFILTERED } from "./view.js";

export function Overview({ subject, chart, view, query, revision, isRecorded, onView, onAdd }) {
  if (!isRecorded) {
    return html`<div class="card stack empty trend-empty">
      <span class="tile"><${Icon} name=${iconOf(subject.metric)} /></span>
      <h2>${gettext("No readings yet")}</h2>
      <p>${gettext("Add one here or just say it in the chat, and your chart will begin.")}</p>
      ${mayWrite && html`<${Button} icon="plus" label=${gettext("Add the first reading")} onClick=${onAdd} />`}
    </div>`;
  }
  const nothing = html`<div class="stack empty trend-empty">
    <p>${gettext("No readings match this choice.")}</p>
    <${Button} label=${gettext("Show all readings")} onClick=${() => onView({ ...lastDays(0), ...UNFILTERED })} />
  </div>`;
  const extreme = (stat, label) =>
    html`<${Statistic} label=${label} query=${{ ...query, stat }} revision=${revision} />`;
  const hasExtremes = subject.metric !== PRESSURE && chart.averages.length === 1;
  const figures = html`<dl class="headlines">
    ${chart.averages.map((average) => html`<${Headline} ...${average} />`)}
    ${hasExtremes && [extreme("min", gettext("Lowest")), extreme("max", gettext("Highest"))]}
  </dl>`;
  return html`<section class="card stack overview" aria-label=${chart.label}>
    <${DatePicker} chart=${chart} onChange=${onView} />
    ${chart.averages.length > 0 && figures}
    ${chart.series.some(({ points }) => points.length) ? html`<${Chart} chart=${chart} />` : nothing}
    <${Filter} ...${{ subject, view, onView }} />
    ${chart.limits && html`<${Limits} text=${chart.limits} onClear=${() => onView(UNFILTERED)} />`}
  </section>`;
}

function Headline({ label, text }) {
  return html`<div><dt class="row-detail">${label}</dt><dd><${Amount} text=${text} /></dd></div>`;
}

function Statistic({ label, query, revision }) {
  const { data, error } = useResource("/stats", query, revision);
  return html`<${Headline} label=${label} text=${(!error && data?.text) || "–"} />`;
}

/** A reply's link can narrow the readings in ways that have no button. */
function Limits({ text, onClear }) {
  return html`<div class="cluster">
    <span class="muted grow">${fill(gettext("Showing only: %(limits)s"), { limits: text })}</span>
    <${Button} kind="quiet" label=${gettext("Show all readings")} onClick=${onClear} />
  </div>`;
}

/** Morning or evening for pressure, and the kind of a glucose reading. A link can ask for any other context. */
function Filter({ subject, view, onView }) {
  const segments = (name, options) =>
    html`<${Segments} label=${gettext("Show")} options=${[["", gettext("All")], ...options]}
      chosen=${view[name]} onPick=${(value) => onView({ [name]: value })} />`;
  if (subject.metric === PRESSURE)
    return segments("part", [
      ["morning", gettext("Morning")],
      ["evening", gettext("Evening")],
    ]);
  const offered = subject.contexts.filter(({ context }) => subject.metric === "glucose" || context === view.context);
  return offered.length
    ? segments(
        "context",
        offered.map(({ context, label }) => [context, label]),
      )
    : null;
}
