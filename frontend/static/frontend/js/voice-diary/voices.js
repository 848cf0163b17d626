// How the voice has been, against the baseline of each language that the person speaks.
import { today } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { Button, Field, Icon } from "../ui/elements.js";
import { html, useMemo, useState } from "../ui/preact.js";

const LANGUAGES = { en: "English", zh: "中文" };
// The rest mean little to most people, and are folded away.
const EVERYDAY = ["pitch_hz", "pitch_range_semitones", "syllables_per_second", "pause_percent", "energy_db", "hnr_db"];

export function Voices({ voices, summary }) {
  const [language, setLanguage] = useState(null);
  const voice = voices.find((one) => one.language === language) ?? voices[0];
  const label = gettext("When I speak");
  const choice = html`<${Field} as="select" label=${label} value=${voice?.language} onChange=${(event) => setLanguage(event.target.value)}>
    ${voices.map((one) => html`<option value=${one.language}>${LANGUAGES[one.language]}</option>`)}
  <//>`;
  return html`${voices.length > 1 && choice}
    <${Summary} voice=${voice} summary=${voice?.summary ?? summary} />
    ${voice && html`<${Features} features=${voice.features} />`}`;
}

function Summary({ voice, summary }) {
  const isLearning = !voice || voice.status === "learning";
  const progress = gettext("Days on which you felt well");
  const learnt = fill(gettext("Your usual voice is learnt from %(days)s days on which you felt well."), { days: voice?.well_days });
  const checkIn = gettext("Say how I feel today");
  const talk = gettext("Let's talk");
  return html`<section class="card stack">
    <p>${summary}</p>
    ${!isLearning && html`<p class="small muted">${learnt}</p>`}
    ${voice && isLearning && html`<progress aria-label=${progress} value=${voice.well_days} max=${voice.well_days_needed} />`}
    ${voice?.status !== "usual" && html`<div class="cluster">
      <${Button} href="/chat/new" icon="message-circle" label=${talk} />
      ${isLearning && html`<${Button} href="/today" icon="smile" label=${checkIn} />`}
    </div>`}
  </section>`;
}

function Features({ features }) {
  const [showsAll, setShowsAll] = useState(false);
  const measured = features.filter((one) => one.points.length);
  const shown = measured.filter((one) => showsAll || one.changed || EVERYDAY.includes(one.name));
  const more = showsAll ? gettext("Show fewer measurements") : gettext("Show more measurements");
  if (!shown.length) return null;
  return html`<div class="rows">${shown.map((one) => html`<${Feature} key=${one.name} feature=${one} />`)}</div>
    <${Button} kind="quiet" label=${more} onClick=${() => setShowsAll(!showsAll)} />`;
}

function Feature({ feature }) {
  const [open, setOpen] = useState(false);
  const { label, unit_label, band, points } = feature;
  const chart = useMemo(
    () => ({ label, unit_label, kind: "line", bucket: "day", from: points[0].date, to: today(), series: [{ label, band, points }] }),
    [feature],
  );
  const aboutBand = gettext("The shaded band is your usual, from days when you felt well.");
  return html`<details class="voice-feature" onToggle=${(event) => setOpen(event.currentTarget.open)}>
    <summary class="row">
      <span class="grow">
        <span class="row-title">${label}</span>
        <span class="row-detail ${feature.changed ? "voice-changed" : ""}">${feature.verdict || points.at(-1).text}</span>
      </span>
      <${Icon} name="chevron-right" />
    </summary>
    ${open && html`<div class="stack stack-tight">
      <p>${feature.meaning}</p>
      ${band && html`<p class="small muted">${aboutBand}</p>`}
      <${Chart} chart=${chart} />
    </div>`}
  </details>`;
}
