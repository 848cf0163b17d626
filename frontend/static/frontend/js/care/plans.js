import { api } from "../api.js";
import { today } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Note, Problem } from "../ui/elements.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { AIMS, PlanCard } from "./plan-card.js";

const TYPING_PAUSE_MS = 300;

export function Plans({ revision, onChange }) {
  const { data, error } = useResource("/plans", null, revision);
  const past = useResource("/plans", { past: true, limit: 20 }, revision).data?.results ?? [];
  const [adding, setAdding] = useState(false);
  const list = (plans) =>
    html`<ul class="stack stack-tight" role="list">${plans.map((plan) => html`<${Plan} key=${plan.id} ...${{ plan, onChange }} />`)}</ul>`;
  const none = html`<p class="card empty">${gettext("No plans yet. Start one here, or say it in the chat: “help me walk more”.")}</p>`;

  return html`<section id="plans" class="stack stack-tight" aria-labelledby="plans-title">
    <h2 id="plans-title" class="section-title">${gettext("Plans")}</h2>
    <${Problem} text=${error?.message} />
    ${data && (data.results.length ? list(data.results) : none)}
    ${mayWrite && html`<div><${Button} kind="primary" icon="plus" label=${gettext("Start a plan")} onClick=${() => setAdding(true)} /></div>`}
    ${past.length > 0 && html`<details class="past-plans"><summary>${gettext("Past plans")}</summary>${list(past)}</details>`}
    ${adding && html`<${PlanDialog} onChange=${onChange} onClose=${() => setAdding(false)} />`}
  </section>`;
}

function Plan({ plan, onChange }) {
  const [asking, setAsking] = useState(false);
  const path = `/plans/${plan.id}`;
  const resume = useAction(() => api.post(`${path}/resume`).then(onChange));
  const removal = plan.active
    ? { label: gettext("End the plan"), effect: gettext("Its reminders stop. Your progress is kept."), run: () => api.post(`${path}/end`) }
    : { label: gettext("Delete"), effect: gettext("The plan is deleted for good. Your readings are kept."), run: () => api.delete(path) };

  return html`<${PlanCard} ...${{ plan, onChange }}>
    ${!plan.active && plan.until >= today() && html`<${Button} kind="quiet" label=${gettext("Resume")} onClick=${() => resume.run()} />`}
    <${Button} kind="quiet" label=${removal.label} onClick=${() => setAsking(true)} />
    <${Problem} text=${resume.error?.message} />
    ${asking && html`<${FormDialog} title=${plan.title} submitLabel=${removal.label} onSubmit=${() => removal.run().then(onChange)} onClose=${() => setAsking(false)}>
      <p>${removal.effect}</p>
    <//>`}
  <//>`;
}

function PlanDialog({ onChange, onClose }) {
  const profile = useResource("/profile").data;
  const [{ aim, typed }, setDraft] = useState({ aim: "steps", typed: "" });
  const { label, unit } = questionsFor(profile)[aim];
  const wish = aim === "habit" ? { aim, habit: typed } : { aim, unit, target: typed.trim() || undefined };
  const { proposal, refusal } = useProposal(aim === "habit" && !typed.trim() ? null : wish);
  const choice = ([value, { label }]) => html`<label class="check">
    <input type="radio" name="aim" checked=${aim === value} onChange=${() => setDraft({ aim: value, typed: "" })} />${label}
  </label>`;
  const input = aim === "habit"
    ? { maxlength: 80, required: true }
    : { inputmode: "decimal", help: gettext("Leave it empty and I will suggest one.") };

  return html`<${FormDialog} title=${gettext("Start a plan")} submitLabel=${gettext("Start this plan")} onSubmit=${() => api.post("/plans", wish).then(onChange)} onClose=${onClose}>
    <fieldset class="field">
      <legend>${gettext("I would like to…")}</legend>
      <div class="choices">${Object.entries(AIMS).map(choice)}</div>
    </fieldset>
    <${Field} key=${aim} label=${label} value=${typed} onInput=${(event) => setDraft({ aim, typed: event.target.value })} autocomplete="off" ...${input} />
    <${Problem} text=${refusal?.message} />
    ${proposal && html`<${Note}><div class="stack stack-tight" role="status">
      <p><strong>${proposal.summary}</strong></p>
      <p class="small">${proposal.reason}</p>
      ${proposal.replaces && html`<p class="small">${fill(gettext("It would replace your plan “%(title)s”."), { title: proposal.replaces })}</p>`}
    </div><//>`}
  <//>`;
}

function questionsFor(profile) {
  const [weight, water] = [profile?.weight_unit ?? "kg", profile?.water_unit ?? "ml"];
  const named = (unit) => ({ unit: unit === "jin" ? gettext("jin") : unit });
  return {
    steps: { label: gettext("Steps a day") },
    exercise: { label: gettext("Minutes a day") },
    sleep: { label: gettext("Hours a night"), unit: "h" },
    water: { label: fill(gettext("Water a day (%(unit)s)"), named(water)), unit: water },
    weight: { label: fill(gettext("Weight to lose (%(unit)s)"), named(weight)), unit: weight },
    pressure: { label: gettext("Measurements a day") },
    habit: { label: gettext("What will you do each day?") },
  };
}

/** What the server would plan for a wish, or why it would not. */
function useProposal(wish) {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    let isCurrent = true;
    const settle = (answer) => isCurrent && setOutcome(answer);
    const ask = () => api.post("/plans/proposal", wish).then((proposal) => settle({ proposal }), (refusal) => settle({ refusal }));
    const timer = setTimeout(wish ? ask : () => settle({}), TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(wish)]);
  return outcome;
}
