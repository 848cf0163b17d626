import { fill, gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

const STARTERS = [
  { icon: "moon", text: gettext("How can I sleep better?") },
  { icon: "utensils", text: gettext("What is a healthy dinner for me?") },
  { icon: "footprints", text: gettext("Help me start exercising gently") },
  { icon: "stethoscope", text: gettext("What should I ask my doctor?") },
];

export function Greeting({ name, onPick }) {
  const hello = name ? fill(gettext("Hello, %(name)s"), { name }) : gettext("Hello");
  const starter = ({ icon, text }) =>
    html`<button type="button" class="starter" onClick=${() => onPick(text)}>
      <span class="tile"><${Icon} name=${icon} /></span>${text}
    </button>`;
  return html`<div class="greeting">
    <h2>${hello}</h2>
    <p class="muted">${gettext("How are you feeling today?")}</p>
    <div class="starters">${STARTERS.map(starter)}</div>
  </div>`;
}
