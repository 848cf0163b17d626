import { gettext } from "../i18n.js";
import { html } from "../ui/preact.js";

export function HideDetails({ checked, onChange }) {
  return html`<label class="check">
    <input type="checkbox" role="switch" checked=${checked} onChange=${(event) => onChange(event.target.checked)} />
    <span>${gettext("Hide the details")} <span class="row-detail">${gettext("Say that there is a reminder, but not what about.")}</span></span>
  </label>`;
}
