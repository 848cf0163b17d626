import { gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

export const MOODS = {
  great: { name: gettext("Very good mood"), icon: "laugh" },
  good: { name: gettext("Good mood"), icon: "smile" },
  okay: { name: gettext("So-so mood"), icon: "meh" },
  low: { name: gettext("Low mood"), icon: "frown" },
  bad: { name: gettext("Very low mood"), icon: "cloud-rain" },
  unknown: { name: gettext("Has an entry"), icon: "file-text" },
};

export function MoodBadge({ mood }) {
  return html`<span class="mood" data-mood=${mood}><${Icon} name=${MOODS[mood].icon} />${MOODS[mood].name}</span>`;
}
