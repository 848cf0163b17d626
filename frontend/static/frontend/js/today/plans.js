import { PlanCard } from "../care/plan-card.js";
import { gettext } from "../i18n.js";
import { Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

export function TodaysPlans({ revision, onChange }) {
  const { data, error } = useResource("/plans", null, revision);
  if (!data?.results.length) return html`<${Problem} text=${error?.message} />`;
  return html`<section class="stack stack-tight" aria-labelledby="plans-title">
    <h2 id="plans-title" class="section-title">${gettext("Plans")}</h2>
    <ul class="stack stack-tight" role="list">
      ${data.results.map((plan) => html`<${PlanCard} key=${plan.id} ...${{ plan, onChange }} />`)}
    </ul>
  </section>`;
}
