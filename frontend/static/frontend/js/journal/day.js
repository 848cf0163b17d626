import { api } from "../api.js";
import { formatDate } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { Button, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { MoodBadge } from "./moods.js";

export function Day({ date, archive, onWritten }) {
  const write = useAction(() => api.post("/archives", { date }).then(onWritten));
  const idle = archive ? gettext("Write it again") : gettext("Write it now");
  const label = write.busy ? gettext("Writing…") : idle;
  const none = gettext("No entry for this day. One is written each night from your chats and readings.");
  return html`<article class="card stack journal-day">
    <div class="cluster">
      <h2>${formatDate(date, { dateStyle: "full" })}</h2>
      ${archive?.mood_score && html`<${MoodBadge} mood=${archive.mood} />`}
    </div>
    ${archive ? html`<${Entry} archive=${archive} />` : html`<p class="muted">${none}</p>`}
    <${Problem} text=${write.error?.message} />
    <div><${Button} icon="pencil" label=${label} disabled=${write.busy} onClick=${write.run} /></div>
  </article>`;
}

function Entry({ archive }) {
  const reading = ({ label, text }) => fill(gettext("%(label)s: %(text)s"), { label, text });
  const lists = [
    [gettext("Key points"), archive.key_points],
    [gettext("To keep an eye on"), archive.concerns],
    [gettext("Readings (the day's average or total)"), archive.readings.map(reading)],
    [gettext("Suggestions"), archive.recommendations],
  ];
  const section = ([title, items]) =>
    items.length > 0 && html`<section><h3>${title}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul></section>`;
  const notice = gettext("Written by AI from your own words. It is not a diagnosis.");
  return html`<p class="journal-summary">${archive.summary}</p>
    ${lists.map(section)}${archive.by_model && html`<p class="row-detail">${notice}</p>`}`;
}
