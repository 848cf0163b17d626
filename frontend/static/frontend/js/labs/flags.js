import { gettext } from "../i18n.js";
import { html } from "../ui/preact.js";

export const FLAGS = { high: gettext("High"), low: gettext("Low"), abnormal: gettext("Outside the range") };
const SIGNS = { high: "↑", low: "↓", abnormal: "!" };

/** A value with its unit, and its flag in words as well as colour. */
export function Value({ value, unit, flag }) {
  return html`<span class="lab-value">
    <span><strong>${value}</strong> <span class="small muted">${unit}</span></span>
    ${flag && html`<span class="badge lab-flag"><span aria-hidden="true">${SIGNS[flag]}</span> ${FLAGS[flag]}</span>`}
  </span>`;
}
