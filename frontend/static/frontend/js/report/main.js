import { apiUrl } from "../api.js";
import { today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { PeriodPicker } from "../trends/controls.js";
import { useView, withoutBlanks } from "../trends/view.js";
import { Button, Field } from "../ui/elements.js";
import { html, render } from "../ui/preact.js";
import { Links } from "./links.js";
import { Questions } from "./questions.js";

const USUAL_DAYS = 90;

function Report() {
  const [view, change] = useView(USUAL_DAYS);
  // Either order means the same days.
  const [from, to] = [view.from, view.to || today()].sort();
  const period = withoutBlanks({ from, to });
  const date = (name, label) =>
    html`<${Field} type="date" label=${label} value=${view[name]} min="1900-01-01" max=${today()}
      onChange=${(event) => event.target.validity.valid && change({ [name]: event.target.value })} />`;

  return html`<section class="card stack">
      <div>
        <h2>${gettext("Report for the doctor")}</h2>
        <p class="muted">${gettext("At most two pages: allergies, medicines, readings, lab results, symptoms and your questions.")}</p>
      </div>
      <${PeriodPicker} view=${view} onChange=${change} />
      <div class="field-pair">${date("from", gettext("From"))}${date("to", gettext("To"))}</div>
      <${Button} kind="primary" class="button-wide" icon="file-text" label=${gettext("Open the report (PDF)")}
        href=${apiUrl("/report", period)} target="_blank" />
    </section>
    <${Questions} />
    ${mayWrite && html`<${Links} period=${period} />`}`;
}

render(html`<${Report} />`, document.getElementById("report"));
