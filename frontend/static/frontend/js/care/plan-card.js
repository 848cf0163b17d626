import { api } from "../api.js";
import { addDays, formatDate, formatPeriod, today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { inTheirWords, mayWrite } from "../open-record.js";
import { Button, Icon, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

export const AIMS = {
  steps: { icon: "footprints", label: gettext("Walk more") },
  exercise: { icon: "bike", label: gettext("Exercise more") },
  sleep: { icon: "moon", label: gettext("Sleep better") },
  water: { icon: "glass-water", label: gettext("Drink more water") },
  weight: { icon: "weight", label: gettext("Lose weight") },
  pressure: { icon: "gauge", label: gettext("Measure my pressure") },
  habit: { icon: "check", label: gettext("A habit of my own") },
};

/** One plan and how it is going. `children` are further buttons. */
export function PlanCard({ plan, onChange, children }) {
  const latest = plan.last_days.at(-1);
  const tick = useAction(() => api.post(`/plans/${plan.id}/tick`, { done: !latest.ticked }).then(onChange));
  const isDaily = plan.active && plan.aim !== "weight";
  const canTick = isDaily && (latest.ticked || !latest.kept);
  const tickLook = latest.ticked ? { kind: "quiet", label: gettext("Undo") } : { icon: "check", label: inTheirWords(gettext("I did it today"), gettext("Mark as done")) };

  return html`<li class="card plan stack stack-tight" aria-label=${plan.title}>
    <div class="plan-head">
      <span class="tile"><${Icon} name=${AIMS[plan.aim].icon} /></span>
      <div class="grow">
        <h3 class="row-title">${plan.title}</h3>
        <span class="row-detail">${formatPeriod(plan.start, plan.ended_on ?? plan.until)}</span>
      </div>
    </div>
    ${plan.active && plan.aim !== "habit" && html`<progress value=${plan.fraction} aria-label=${plan.title} />`}
    <p aria-live="polite">${plan.text} ${plan.active && plan.streak_text && html`<span class="badge">${plan.streak_text}</span>`}</p>
    ${isDaily && html`<${Week} plan=${plan} />`}
    <${Problem} text=${tick.error?.message ?? plan.caution} />
    ${mayWrite && (canTick || children) && html`<div class="cluster">${canTick && html`<${Button} ...${tickLook} onClick=${() => tick.run()} />`}${children}</div>`}
  </li>`;
}

/** The last seven days, or the plan's first seven. */
function Week({ plan: { last_days: days } }) {
  function day(_, index) {
    const date = addDays(days[0].date, index);
    const kept = days[index]?.kept;
    return html`<li data-kept=${kept || null} aria-current=${date === today() ? "date" : null}>
      <span class="plan-mark">${kept && html`<${Icon} name="check" /><span class="visually-hidden">${gettext("On target")}</span>`}</span>
      ${formatDate(date, { weekday: "short" })}
    </li>`;
  }
  return html`<ol class="plan-week" role="list">${Array.from({ length: 7 }, day)}</ol>`;
}
