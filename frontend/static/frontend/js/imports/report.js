import { formatPeriod } from "../calendar.js";
import { formatNumber, gettext } from "../i18n.js";
import { forOpenRecord } from "../open-record.js";
import { html } from "../ui/preact.js";

const chartOf = ({ metric, from, to }) =>
  `/trends?${new URLSearchParams({ metric: metric.startsWith("bp_") ? "blood_pressure" : metric, from, to })}`;

function Count({ title, detail, count }) {
  return html`<li>
    <span>${title}<span class="row-detail">${detail}</span></span>
    <strong>${formatNumber(count)}</strong>
  </li>`;
}

/** What was added, each with a link to its chart, and what was skipped, with the reasons. */
export function Report({ job: { metrics, reasons }, open }) {
  const link = (one) => html`<a href=${forOpenRecord(chartOf(one))}>${one.label}</a>`;
  const [added, skipped] = [gettext("What was added"), gettext("What was skipped, and why")];
  return html`${metrics.length > 0 &&
    html`<details open=${open}>
      <summary>${added}</summary>
      <ul class="import-counts" role="list">
        ${metrics.map((one) => html`<${Count} title=${link(one)} detail=${formatPeriod(one.from, one.to)} count=${one.count} />`)}
      </ul>
    </details>`}
    ${reasons.length > 0 &&
    html`<details open=${open}>
      <summary>${skipped}</summary>
      <ul class="import-counts" role="list">
        ${reasons.map((one) => html`<${Count} title=${one.label} detail=${one.examples.join(" · ")} count=${one.count} />`)}
      </ul>
    </details>`}`;
}
