// The band behind each series, with where it comes from. A doctor's target takes a guideline's place.
import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { amountToEdit, amountTyped, Measure, unitSentFor } from "../records/measure.js";
import { SeriesKey } from "../ui/chart.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";

export function Bands({ subject, series, onChange }) {
  const targets = useResource("/targets");
  const [editing, setEditing] = useState(null);
  const find = (metric, context) =>
    targets.data.results.find((one) => one.metric === metric && one.context === context);
  const targetOf = ({ metric, context, band }) =>
    band?.is_target ? (find(metric, context) ?? find(metric, "")) : null;
  // Only glucose has a target for each context.
  const edit = (line) =>
    setEditing(
      line.metric === "glucose" ? line : { ...line, context: "", label: line.context ? subject.label : line.label },
    );
  async function changed() {
    await targets.reload();
    onChange();
  }

  const row = (line, index) => {
    const { band, label } = line;
    const action = band?.is_target ? gettext("Change") : gettext("Set target");
    return html`<li class="row-split">
      <div class="row">
        <span class="grow">
          ${series.length > 1 && html`<span class="row-detail"><${SeriesKey} index=${index} />${label}</span>`}
          <span class="row-title">${band?.text ?? gettext("No reference range")}</span>
          <span class="row-detail">${band?.source ?? gettext("If your doctor gave you a target, add it here.")}</span>
        </span>
      </div>
      ${mayWrite && html`<${Button} kind="quiet" class="row-action" label=${action} aria-label="${action}: ${label}" disabled=${!targets.data} onClick=${() => edit(line)} />`}
    </li>`;
  };
  return html`<section class="stack stack-tight" aria-labelledby="bands">
    <h2 id="bands" class="section-title">${gettext("Reference range")}</h2>
    <${Problem} text=${targets.error?.message} />
    <ul class="rows" role="list">${series.map(row)}</ul>
    ${editing && html`<${TargetDialog} subject=${subject} line=${editing} target=${targetOf(editing)} onChange=${changed} onClose=${() => setEditing(null)} />`}
  </section>`;
}

function TargetDialog({ subject, line: { metric, context, label }, target, onChange, onClose }) {
  async function save(values) {
    const [low, high] = ["low", "high"].map((name) => amountTyped(subject, values, name));
    await api.post("/targets", { metric, context, low, high, unit: unitSentFor(subject) });
    await onChange();
  }
  const removal = useAction(async () => {
    await api.delete(`/targets/${target.id}`);
    await onChange();
    onClose();
  });
  const limit = (name, text) => {
    const amount = target && amountToEdit(subject, { stored: target[name], shown: target.display[name] });
    return html`<${Measure} ...${{ subject, name, amount }} label=${text} />`;
  };
  return html`<${FormDialog} title=${gettext("Your doctor's target")} submitLabel=${gettext("Save")} onSubmit=${save} onClose=${onClose}>
    <p class="muted">${fill(gettext("%(name)s: enter the range that your doctor gave you. One limit is enough."), { name: label })}</p>
    <div class="field-pair">${limit("low", gettext("Lower limit"))}${limit("high", gettext("Upper limit"))}</div>
    ${target && html`<div><${Button} icon="trash" label=${gettext("Remove this target")} onClick=${removal.run} /></div>`}
    <${Problem} text=${removal.error?.message} />
  <//>`;
}
