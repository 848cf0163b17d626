import { gettext } from "../i18n.js";
import { MealDialog } from "../records/meal-dialog.js";
import { Outcomes, useOutcomes } from "../records/outcomes.js";
import { NewReadingDialog } from "../records/reading-dialog.js";
import { iconOf } from "../records/subjects.js";
import { Dialog } from "../ui/dialog.js";
import { Icon, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

const COMMON = ["blood_pressure", "glucose", "weight", "sleep"];

export function QuickEntry({ onChange }) {
  const { data, error } = useResource("/metrics");
  const [open, setOpen] = useState(null);
  const outcomes = useOutcomes(onChange);
  const subjects = data?.results ?? [];
  const opened = subjects.find(({ metric }) => metric === open);
  const close = () => setOpen(null);

  const button = (name, icon, label) =>
    html`<button type="button" class="entry-button" onClick=${() => setOpen(name)}>
      <span class="tile"><${Icon} name=${icon} /></span>${label}
    </button>`;
  const subjectButton = ({ metric, label }) => button(metric, iconOf(metric), label);
  const isCommon = ({ metric }) => COMMON.includes(metric);
  const others = html`<${Dialog} title=${gettext("What would you like to record?")} onClose=${close}>
    <div class="entry-buttons">${subjects.filter((subject) => !isCommon(subject)).map(subjectButton)}</div>
  <//>`;

  return html`<${Outcomes} outcomes=${outcomes} />
    <section class="stack stack-tight" aria-labelledby="quick-entry">
      <h2 id="quick-entry" class="section-title">${gettext("Add a record")}</h2>
      <${Problem} text=${error?.message} />
      <div class="entry-buttons">
        ${subjects.filter(isCommon).map(subjectButton)}
        ${data && [button("meal", "utensils", gettext("Meal")), button("others", "ellipsis", gettext("More"))]}
      </div>
      ${open === "others" && others}
      ${open === "meal" && html`<${MealDialog} onSaved=${outcomes.addMeal} onClose=${close} />`}
      ${opened && html`<${NewReadingDialog} subject=${opened} onSaved=${outcomes.addReadings} onClose=${close} />`}
    </section>`;
}
