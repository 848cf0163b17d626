import { formatDate, today } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { Button, Field } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";

const A_WEEK_FROM_MONDAY = [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-01-0${day}`);
const REPEATS = {
  daily: gettext("Every day"),
  weekly: gettext("On certain weekdays"),
  monthly: gettext("Every month"),
  days: gettext("Every few days"),
  interval: gettext("Every few hours"),
  once: gettext("Just once"),
};
export const MEALS = { breakfast: gettext("Breakfast"), lunch: gettext("Lunch"), dinner: gettext("Dinner"), bedtime: gettext("Bedtime") };
const RELATIONS = { before: gettext("Before meals"), with: gettext("With meals"), after: gettext("After meals") };

/** What the fields start from, for a reminder or for a new one. */
export function useSchedule(reminder) {
  const { repeat = "daily", every = 1, times = ["08:00"], anchors = [], weekdays = [], monthdays = [], date, until } = reminder ?? {};
  const [draft, setDraft] = useState({
    repeat: repeat === "daily" && every > 1 ? "days" : repeat,
    days: repeat === "daily" && every > 1 ? every : 2,
    hours: repeat === "interval" ? every / 60 : 8,
    relation: anchors.length ? (anchors.map((anchor) => anchor.split("_")[0]).find((word) => word !== "at") ?? "before") : "",
    meals: anchors.map((anchor) => anchor.split("_")[1]),
    monthdays: monthdays.join(", "),
    date: date ?? today(),
    until: until ?? "",
    times,
    weekdays,
  });
  return { draft, change: (changes) => setDraft((before) => ({ ...before, ...changes })) };
}

/** The fields as the API takes them. */
export function scheduleOf({ draft: { repeat, days, hours, relation, meals, times, weekdays, monthdays, date, until } }) {
  const anchors = meals.map((meal) => (meal === "bedtime" ? "at_bedtime" : `${relation}_${meal}`));
  const isInterval = repeat === "interval";
  return {
    repeat: repeat === "days" ? "daily" : repeat,
    every: { days: Number(days), interval: Math.round(hours * 60), daily: 1, once: 1 }[repeat],
    ...(relation && !isInterval ? { anchors, times: [] } : { times: isInterval ? times.slice(0, 1) : times }),
    monthdays: (monthdays.normalize("NFKC").match(/\d+/g) ?? []).map(Number),
    until: until || null,
    weekdays,
    // Given a date and no day, the server would take that date's day instead of asking.
    date: repeat === "weekly" && !weekdays.length ? undefined : date,
  };
}

export function ScheduleFields({ schedule: { draft, change } }) {
  const bound = (name) => ({ value: draft[name], onInput: (event) => change({ [name]: event.target.value }) });
  const { repeat } = draft;
  const options = (labels) => Object.entries(labels).map(([value, label]) => html`<option value=${value}>${label}</option>`);
  const weekdays = A_WEEK_FROM_MONDAY.map((day, index) => [index, formatDate(day, { weekday: "short" })]);
  const date = html`<${Field} type="date" label=${repeat === "once" ? gettext("Day") : gettext("First day")} required ...${bound("date")} />`;

  return html`<${Field} as="select" label=${gettext("How often?")} ...${bound("repeat")}>${options(REPEATS)}<//>
    ${repeat === "days" && html`<${Field} type="number" min="2" max="365" label=${gettext("Once in how many days?")} required ...${bound("days")} />`}
    ${repeat === "interval" && html`<${Field} type="number" min="0.08" max="168" step="any" label=${gettext("Once in how many hours?")} required ...${bound("hours")} />`}
    ${repeat === "weekly" && html`<${Ticks} legend=${gettext("On which days?")} choices=${weekdays} ticked=${draft.weekdays} onChange=${(days) => change({ weekdays: days })} />`}
    ${repeat === "monthly" && html`<${Field} label=${gettext("On which days of the month?")} help=${gettext("Such as 1, 15. For the last day, put 31.")} required ...${bound("monthdays")} />`}
    ${repeat === "once" && date}
    ${repeat !== "interval" && html`<${Field} as="select" label=${gettext("When?")} ...${bound("relation")}>${options({ "": gettext("At set times"), ...RELATIONS })}<//>`}
    ${draft.relation && repeat !== "interval"
      ? html`<${Ticks} legend=${gettext("Which ones?")} choices=${Object.entries(MEALS)} ticked=${draft.meals} onChange=${(meals) => change({ meals })} />`
      : html`<${Times} times=${draft.times} isSingle=${repeat === "interval"} onChange=${(times) => change({ times })} />`}
    ${repeat !== "once" && html`<div class="two-fields">${date}<${Field} type="date" label=${gettext("Last day (optional)")} ...${bound("until")} /></div>`}`;
}

function Ticks({ legend, choices, ticked, onChange }) {
  const toggle = (value) => onChange(ticked.includes(value) ? ticked.filter((one) => one !== value) : [...ticked, value]);
  const tick = ([value, label]) =>
    html`<label class="check"><input type="checkbox" checked=${ticked.includes(value)} onChange=${() => toggle(value)} />${label}</label>`;
  return html`<fieldset class="field"><legend>${legend}</legend><div class="choices">${choices.map(tick)}</div></fieldset>`;
}

function Times({ times, isSingle, onChange }) {
  const shown = isSingle ? times.slice(0, 1) : times;
  const row = (time, index) => html`<div class="cluster">
    <input type="time" class="grow" value=${time} required aria-label=${fill(gettext("Time %(number)s"), { number: index + 1 })}
      onInput=${(event) => onChange(times.map((old, place) => (place === index ? event.target.value : old)))} />
    ${shown.length > 1 && html`<${Button} kind="icon" icon="x" label=${gettext("Remove this time")} onClick=${() => onChange(times.filter((_, place) => place !== index))} />`}
  </div>`;
  return html`<fieldset class="field">
    <legend>${isSingle ? gettext("Starting at") : gettext("Times of day")}</legend>
    ${shown.map(row)}
    ${!isSingle && html`<div><${Button} kind="quiet" icon="plus" label=${gettext("Add a time")} onClick=${() => onChange([...times, "20:00"])} /></div>`}
  </fieldset>`;
}
