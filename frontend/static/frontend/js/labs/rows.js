import { gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { Button, Field, Icon } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { FLAGS, Value } from "./flags.js";
import { rangeText } from "./histories.js";

const BLANK = { name: "", value: "", unit: "", range: "", flag: "" };

/** Rows open in place, so that the original stays in sight. `errors` is an ApiError's `fields`. */
export function Rows({ rows, errors, onChange }) {
  const [open, setOpen] = useState(null);
  function add() {
    onChange([...rows, BLANK]);
    setOpen(rows.length);
  }
  function remove(index) {
    onChange(rows.filter((_, other) => other !== index));
    setOpen(null);
  }
  function entry(row, index) {
    const errorsOf = (field) => errors[`rows.${index}.${field}`];
    const isOpen = open === index || Object.keys(BLANK).some(errorsOf);
    const change = (changed) => onChange(rows.map((one, other) => (other === index ? changed : one)));
    return html`<div class="lab-entry">
      <button type="button" class="row" aria-expanded=${isOpen} disabled=${!mayWrite} onClick=${() => setOpen(isOpen ? null : index)}>
        <span class="grow"><span class="row-title">${row.name || gettext("New row")}</span><span class="row-detail">${rangeText(row.range)}</span></span>
        <${Value} ...${row} />
        ${mayWrite && html`<${Icon} name="pencil" />`}
      </button>
      ${isOpen && html`<${Editor} row=${row} errorsOf=${errorsOf} onChange=${change} onRemove=${() => remove(index)} />`}
    </div>`;
  }
  return html`${rows.length > 0 && html`<div class="rows">${rows.map(entry)}</div>`}
    ${mayWrite && html`<div><${Button} icon="plus" label=${gettext("Add a row")} onClick=${add} /></div>`}`;
}

function Editor({ row, errorsOf, onChange, onRemove }) {
  function bound(field) {
    // The old flag may not fit a corrected value or range. Saving works it out again.
    const stale = ["value", "range"].includes(field) && { flag: "" };
    const onInput = ({ target }) => onChange({ ...row, ...stale, [field]: target.value });
    return { value: row[field], errors: errorsOf(field), autocomplete: "off", onInput };
  }
  return html`<div class="lab-more lab-editor">
    <${Field} label=${gettext("Name of the test")} maxlength="100" ...${bound("name")} />
    <${Field} label=${gettext("Result")} maxlength="40" ...${bound("value")} />
    <${Field} label=${gettext("Unit")} maxlength="30" ...${bound("unit")} />
    <${Field} label=${gettext("Reference range")} maxlength="60" ...${bound("range")} />
    <${Field} as="select" label=${gettext("Flag")} ...${bound("flag")}>
      <option value="">${gettext("By the range")}</option>
      ${Object.entries(FLAGS).map(([flag, label]) => html`<option value=${flag}>${label}</option>`)}
    <//>
    <div><${Button} kind="quiet" icon="trash-2" label=${gettext("Remove this row")} onClick=${onRemove} /></div>
  </div>`;
}
