import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { Field, Problem } from "../ui/elements.js";
import { html, render, useRef, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";

const CAPS = [0, 1, 2, 3, 4, 5];
const KINDS = {
  morning: [gettext("Morning greeting"), gettext("Every day at %(times)s")],
  concern: [gettext("Ask how a symptom is"), gettext("Once, at %(times)s on a day after you mention it")],
  drift: [gettext("Tell me when readings drift"), gettext("At %(times)s, only if they move well away from your usual")],
  stand_up: [gettext("Stand up and move"), gettext("Every day at %(times)s")],
  lunch: [gettext("Lunchtime"), gettext("Every day at %(times)s")],
  bedtime: [gettext("Time for bed"), gettext("Every day at %(times)s")],
};

function Nudges() {
  const { data, error, reload } = useResource("/nudges/settings");
  const [unsaved, setUnsaved] = useState({});
  const [failure, setFailure] = useState(null);
  const saving = useRef(Promise.resolve());
  if (!data) return html`<${Problem} text=${error?.message} />`;
  const shown = { ...data, ...unsaved };

  // One after another, so that quick taps all count, in their order.
  function change(name, value) {
    setUnsaved((before) => ({ ...before, [name]: value }));
    const turn = (saving.current = saving.current.then(async () => {
      const problem = await api.patch("/nudges/settings", { [name]: value }).then(() => toast(gettext("Saved")), (why) => why);
      setFailure(problem);
      await reload();
      if (turn === saving.current) setUnsaved({});
    }));
  }
  function detailOf(kind, wording) {
    if (!data[kind]) return gettext("Off");
    const times = data.times[kind].join(", ");
    return times ? fill(wording, { times }) : gettext("Not sent: it falls in your quiet hours, or over your daily limit");
  }
  const row = ([kind, [title, wording]]) => html`<label key=${kind} class="row check">
    <span class="grow"><span class="row-title">${title}</span><span class="row-detail">${detailOf(kind, wording)}</span></span>
    <input type="checkbox" role="switch" checked=${shown[kind]} onChange=${(event) => change(kind, event.target.checked)} />
  </label>`;
  const clock = (name, label) =>
    html`<${Field} type="time" label=${label} defaultValue=${data[name]} required onChange=${({ target }) => target.value && change(name, target.value)} />`;

  return html`<${Problem} text=${failure?.message} />
    <div class="rows">${Object.entries(KINDS).map(row)}</div>
    <section class="card stack">
      <div class="two-fields">${clock("quiet_from", gettext("Quiet from"))}${clock("quiet_until", gettext("Quiet until"))}</div>
      <${Field} as="select" label=${gettext("At most this many a day")} value=${shown.daily_cap} onChange=${(event) => change("daily_cap", Number(event.target.value))}
        help=${gettext("Your reminders always arrive, whatever you choose here.")}>
        ${CAPS.map((cap) => html`<option value=${cap}>${cap}</option>`)}
      <//>
    </section>`;
}

render(html`<${Nudges} />`, document.getElementById("nudges"));
