import { addDays, formatPeriod } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

/** The seven days that end on `date`. */
export function WeeklyReview({ date, revision }) {
  const { data, error } = useResource("/archives/review", { date }, revision);
  function row({ label, subject, now, before, change }) {
    const detail = before
      ? fill(gettext("%(change)s · the week before: %(before)s"), { change, before })
      : gettext("Nothing to compare with");
    const href = subject ? `/trends?${new URLSearchParams({ metric: subject, from: data.first, to: data.last })}` : null;
    return html`<${href ? "a" : "div"} class="row review-row" href=${href}>
      <span class="row-title grow">${label}</span><strong>${now}</strong><span class="row-detail">${detail}</span>
    <//>`;
  }
  const nothing = gettext("Record a reading or tell me how you feel, and I will compare the weeks.");
  const note = gettext("Readings are averages.");
  return html`<section class="stack stack-tight">
    <h2 class="section-title">${gettext("Weekly review")} · ${formatPeriod(addDays(date, -6), date)}</h2>
    <${Problem} text=${error?.message} />
    ${data && html`<div class="rows">${data.changes.length ? data.changes.map(row) : html`<p class="empty">${nothing}</p>`}</div>`}
    ${data?.changes.some(({ subject }) => subject) && html`<p class="row-detail centered">${note}</p>`}
  </section>`;
}
