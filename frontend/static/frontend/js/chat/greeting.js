import { fill, gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

// One with a `draft` is left for the person to finish: sending an example would store an invented reading.
const STARTERS = [
  { icon: "gauge", text: gettext("Record my blood pressure"), draft: `${gettext("My blood pressure is")} ` },
  { icon: "chart-line", text: gettext("What was my average blood pressure this week?") },
  { icon: "moon", text: gettext("How can I sleep better?") },
  { icon: "stethoscope", text: gettext("What should I ask my doctor?") },
];

export function Greeting({ name, onPick, onDraft }) {
  const hello = name ? fill(gettext("Hello, %(name)s"), { name }) : gettext("Hello");
  const starter = ({ icon, text, draft }) =>
    html`<button type="button" class="starter" onClick=${() => (draft ? onDraft(draft) : onPick(text))}>
      <span class="tile"><${Icon} name=${icon} /></span>${text}
    </button>`;
  return html`<div class="greeting">
    <h2>${hello}</h2>
    <p class="muted">${gettext("How are you feeling today?")}</p>
    <div class="starters">${STARTERS.map(starter)}</div>
  </div>`;
}
