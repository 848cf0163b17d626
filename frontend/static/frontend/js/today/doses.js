import { now } from "../calendar.js";
import { amountText, DoseActions } from "../care/doses.js";
import { formatInstant, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useEffect } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

/** Today's doses, due and done, and the other reminders that are still to come. */
export function TodaysDoses() {
  const doses = useResource("/doses");
  const reminders = useResource("/reminders");
  useEffect(() => {
    const reload = () => document.hidden || [doses, reminders].forEach((resource) => resource.reload());
    const events = ["doses-changed", "inbox-changed", "visibilitychange"];
    events.forEach((name) => document.addEventListener(name, reload));
    return () => events.forEach((name) => document.removeEventListener(name, reload));
  }, []);

  const isLaterToday = ({ is_dose, next_at }) => !is_dose && next_at?.startsWith(now().date);
  const rows = [
    ...(doses.data?.results ?? []).map((dose) => [dose.due_at, html`<${DoseRow} key=${dose.id} dose=${dose} />`]),
    ...(reminders.data?.results ?? []).filter(isLaterToday).map((one) => [one.next_at, html`<${ReminderRow} key=${one.id} reminder=${one} />`]),
  ].sort(([one], [other]) => new Date(one) - new Date(other));
  const none = html`<li class="row">
    <span class="grow muted">${gettext("Nothing is due today.")}</span>
    ${mayWrite && html`<${Button} kind="quiet" href="/care" label=${gettext("Set a reminder")} />`}
  </li>`;

  return html`<section id="doses" class="stack stack-tight" aria-labelledby="doses-title">
    <h2 id="doses-title" class="section-title">${gettext("Medicines and reminders")}</h2>
    <${Problem} text=${doses.error?.message} />
    ${doses.data && reminders.data && html`<ul class="rows" role="list">${rows.length ? rows.map(([, row]) => row) : none}</ul>`}
  </section>`;
}

function Time({ at }) {
  const text = formatInstant(at);
  return html`<time class="due-time" datetime=${at}>${at.startsWith(now().date) ? text.slice(-5) : text}</time>`;
}

function DoseRow({ dose }) {
  const usual = dose.state === "due" && dose.usual_amount && !dose.dose_varies && amountText(dose.usual_amount, dose.unit);
  return html`<li class="row due-row">
    <${Time} at=${dose.due_at} />
    <div class="grow stack stack-tight" role="group" aria-label="${dose.title} ${formatInstant(dose.due_at)}">
      <p><span class="row-title">${dose.title}</span>${usual && html`<span class="row-detail">${usual}</span>`}</p>
      <${DoseActions} dose=${dose} readOnly=${!mayWrite} />
    </div>
  </li>`;
}

function ReminderRow({ reminder }) {
  return html`<li class="row due-row"><${Time} at=${reminder.next_at} /><span class="grow row-title">${reminder.title}</span></li>`;
}
