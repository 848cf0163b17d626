import { gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

/** An amount as the server words it, with the numbers larger than their units. */
export function Amount({ text }) {
  const parts = text.split(/(\d[\d.,/]*)/);
  return html`<span class="amount">${parts.map((part, index) => (index % 2 ? html`<strong>${part}</strong>` : part))}</span>`;
}

/** Marks a reading that lies outside its band. */
export function Standing({ standing }) {
  const marks = { above: ["arrow-up", gettext("Above range")], below: ["arrow-down", gettext("Below range")] };
  if (!marks[standing]) return null;
  const [icon, label] = marks[standing];
  return html`<span class="badge standing"><${Icon} name=${icon} />${label}</span>`;
}
