import { api } from "../api.js";
import { useChanges } from "../chat/hooks.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, render, useRef, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { Speaker } from "./speaker.js";

const SPEEDS = [
  [0.7, gettext("Very slow")],
  [0.85, gettext("Slow")],
  [1, gettext("Ordinary")],
  [1.25, gettext("Fast")],
];
// Each sample is in its voice's language, whatever the page's is.
const LANGUAGES = {
  en: { label: gettext("Voice for English"), sample: "Hello. Your blood pressure this morning was 128/82 mmHg." },
  zh: { label: gettext("Voice for Chinese"), sample: "您好，今天早上的血压是 128/82 mmHg。" },
};
const speaker = new Speaker();

function VoiceSettings() {
  const { data, error, reload } = useResource("/voice/settings");
  const [unsaved, setUnsaved] = useState({});
  const [failure, setFailure] = useState(null);
  const [askingAbout, setAskingAbout] = useState(null);
  const [tried, setTried] = useState(null);
  const saving = useRef(Promise.resolve());
  useChanges(speaker);
  if (!data) return html`<${Problem} text=${error?.message} />`;
  const shown = { ...data, ...unsaved };

  // One after another, so that quick taps all count, in their order.
  function change(name, value) {
    speaker.stop();
    setUnsaved((before) => ({ ...before, [name]: value }));
    const turn = (saving.current = saving.current.then(async () => {
      setFailure(await api.patch("/voice/settings", { [name]: value }).then(() => toast(gettext("Saved")), (why) => why));
      await reload();
      if (turn === saving.current) setUnsaved({});
    }));
  }

  async function play(language) {
    speaker.unlock();
    await saving.current;
    speaker.stop();
    speaker.settings = shown;
    setTried(language);
    speaker.say(LANGUAGES[language].sample);
  }

  const choose = (engine) => (engine.id === "edge" ? setAskingAbout(engine) : change("engine", engine.id));
  const engineRow = (engine) => html`<label key=${engine.id} class="row check">
    <input type="radio" name="engine" checked=${engine.id === shown.engine} disabled=${!engine.available} onChange=${() => choose(engine)} />
    <span class="grow">
      <span class="row-title">${engine.label}</span> <span class="row-detail">${engine.notice}</span>
      ${!engine.available && html`<span class="badge">${gettext("Not offered on this site")}</span>`}
    </span>
  </label>`;

  function voiceRow(language) {
    const { label } = LANGUAGES[language];
    const name = `voice_${language}`;
    const voices = data.engines.find(({ id }) => id === shown.engine).voices.filter((voice) => voice.language === language);
    const chosen = (voices.find(({ id }) => id === shown[name]) ?? voices[0])?.id ?? "";
    const button = speaker.busy && tried === language
      ? { icon: "square", label: gettext("Stop"), onClick: () => speaker.stop() }
      : { icon: "volume-2", label: gettext("Try it"), onClick: () => play(language) };
    return html`<div key=${language} class="voice-choice" role="group" aria-label=${label}>
      <${Field} as="select" label=${label} value=${chosen} disabled=${!voices.length} onChange=${({ target }) => change(name, target.value)}>
        ${voices.length ? voices.map((voice) => html`<option value=${voice.id}>${voice.label}</option>`) : html`<option value="">${gettext("Automatic")}</option>`}
      <//>
      <${Button} ...${button} />
    </div>`;
  }

  const speedChoice = ([speed, label]) =>
    html`<label class="check"><input type="radio" name="speed" checked=${speed === shown.speed} onChange=${() => change("speed", speed)} />${label}</label>`;
  const languages = document.documentElement.lang.startsWith("zh") ? ["zh", "en"] : ["en", "zh"];
  const always = [gettext("Read every reply aloud"), gettext("Otherwise only when you speak to HealthMate, and in the companion.")];
  const agreement = askingAbout && html`<${FormDialog} title=${askingAbout.label} submitLabel=${gettext("Use them")}
    onSubmit=${() => change("engine", askingAbout.id)} onClose=${() => setAskingAbout(null)}><p>${askingAbout.notice}</p><//>`;

  return html`<${Problem} text=${failure?.message} />
    <label class="check card">
      <span class="grow"><span class="row-title">${always[0]}</span> <span class="row-detail">${always[1]}</span></span>
      <input type="checkbox" role="switch" checked=${shown.speak_replies} onChange=${({ target }) => change("speak_replies", target.checked)} />
    </label>
    <section class="card stack">
      ${languages.map(voiceRow)}
      <${Problem} text=${speaker.problem} />
      <fieldset class="field"><legend>${gettext("Speed")}</legend><div class="choices">${SPEEDS.map(speedChoice)}</div></fieldset>
    </section>
    <section class="stack stack-tight" role="radiogroup" aria-labelledby="engines">
      <h2 id="engines" class="section-title">${gettext("Where the voice comes from")}</h2>
      <div class="rows">${data.engines.map(engineRow)}</div>
    </section>
    ${agreement}`;
}

render(html`<${VoiceSettings} />`, document.getElementById("voice"));
