// The day's check-in, which is stored as a reading of mood.
import { api } from "../api.js";
import { today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Button, Icon, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";

const FEELINGS = [
  { value: 5, icon: "laugh", label: gettext("Great") },
  { value: 4, icon: "smile", label: gettext("Good") },
  { value: 3, icon: "meh", label: gettext("So-so") },
  { value: 2, icon: "frown", label: gettext("Not great") },
  { value: 1, icon: "cloud-rain", label: gettext("Awful") },
];

export function CheckIn({ revision, onChange }) {
  const { data, reload } = useResource("/readings", { metric: "mood", from: today(), to: today(), limit: 1 }, revision);
  const given = data?.results[0];
  const answer = useAction(async (value) => {
    await (given ? api.patch(`/readings/${given.id}`, { value }) : api.post("/readings", { metric: "mood", value }));
    await reload(); // Or a quick second tap would store a second reading.
    onChange();
  });
  const feeling = ({ value, icon, label }) =>
    html`<button type="button" class="feeling" aria-pressed=${value === Math.round(given?.value)} disabled=${!data} onClick=${() => answer.run(value)}>
      <${Icon} name=${icon} />${label}
    </button>`;
  const isLow = given?.value < 3;

  return html`<section class="card stack stack-tight" aria-labelledby="check-in">
    <h2 id="check-in" class="row-title">${gettext("How are you feeling today?")}</h2>
    <div class="feelings">${FEELINGS.map(feeling)}</div>
    <${Problem} text=${answer.error?.message} />
    ${given && html`<div class="cluster" role="status">
      <p class="grow">${isLow ? gettext("I'm sorry today is hard. Would it help to talk?") : gettext("Thank you, I have noted it.")}</p>
      ${isLow && html`<${Button} href="/chat/new" icon="message-circle" label=${gettext("Let's talk")} />`}
    </div>`}
  </section>`;
}
