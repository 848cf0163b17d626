import { formatDate } from "../calendar.js";
import { fill, formatInstant, gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

const STATES = {
  reading: gettext("Being read"),
  failed: gettext("Could not be read"),
  draft: gettext("Waiting to be checked"),
};

export function ReportList({ title, reports }) {
  if (!reports.length) return null;
  const row = ({ id, state, date, created_at, row_count }) => html`<a class="row" href="#${id}">
    <${Icon} name="file-text" />
    <span class="grow">
      <span class="row-title">${date ? formatDate(date, { dateStyle: "medium" }) : formatInstant(created_at)}</span>
      <span class="row-detail">${STATES[state] ?? fill(gettext("Results: %(count)s"), { count: row_count })}</span>
    </span>
    <${Icon} name="chevron-right" />
  </a>`;
  return html`<h2 class="section-title">${title}</h2><div class="rows">${reports.map(row)}</div>`;
}
