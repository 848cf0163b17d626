import { formatInstant, gettext } from "../i18n.js";
import { Note, Problem } from "../ui/elements.js";
import { html, render } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { Consent } from "./consent.js";
import { Voices } from "./voices.js";

function VoiceDiary() {
  const { data, error, reload } = useResource("/voice/diary");
  if (!data) return html`<${Problem} text=${error?.message} />`;
  if (!data.available && !data.enabled) return html`<${Note}>${data.summary}<//>`;
  const stopped = gettext("This site cannot measure new recordings at present. Please tell its administrator.");
  return html`<${Problem} text=${error?.message ?? (!data.available && stopped)} />
    ${data.enabled && html`<${Voices} voices=${data.voices} summary=${data.summary} />`}
    ${data.left_out.length > 0 && html`<${LeftOut} clips=${data.left_out} />`}
    <${Consent} key="consent" enabled=${data.enabled} notice=${data.notice} onChange=${reload} />`;
}

function LeftOut({ clips }) {
  const reasons = [...new Set(clips.map((clip) => clip.reason))];
  function row(reason) {
    const alike = clips.filter((clip) => clip.reason === reason);
    return html`<div class="row"><div>
      <span class="row-title">${alike[0].label}</span>
      <p>${alike[0].advice}</p>
      <span class="row-detail">${alike.map((clip) => formatInstant(clip.at)).join(" · ")}</span>
    </div></div>`;
  }
  return html`<section class="stack stack-tight" aria-labelledby="left-out">
    <h2 id="left-out" class="section-title">${gettext("Recordings left out of the diary")}</h2>
    <div class="rows">${reasons.map(row)}</div>
  </section>`;
}

render(html`<${VoiceDiary} />`, document.getElementById("voice-diary"));
