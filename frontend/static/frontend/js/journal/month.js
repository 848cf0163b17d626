import { addDays, formatDate, today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { MoodBadge, MOODS } from "./moods.js";

const YEARS_OFFERED = 10;
const range = (length) => [...Array(length).keys()];

/** A month is named by its first day. */
export const monthOf = (date) => `${date.slice(0, 7)}-01`;
export const lastDayOf = (month) => addDays(monthOf(addDays(month, 31)), -1);

export function MonthCalendar({ month, archives, chosen, onMonth, onChoose }) {
  const byDate = new Map(archives.map((archive) => [archive.date, archive]));
  const blanks = (new Date(month).getUTCDay() + 6) % 7;
  const weekdays = range(7).map((offset) => formatDate(addDays(month, offset - blanks), { weekday: "narrow" }));
  const dates = range(Number(lastDayOf(month).slice(8))).map((offset) => addDays(month, offset));

  function day(date) {
    const mood = byDate.get(date)?.mood;
    const label = [formatDate(date, { dateStyle: "long" }), MOODS[mood]?.name].filter(Boolean).join(", ");
    return html`<button type="button" key=${date} data-mood=${mood} aria-label=${label} aria-pressed=${date === chosen}
      aria-current=${date === today() ? "date" : null} disabled=${date > today()} onClick=${() => onChoose(date)}>
      ${Number(date.slice(8))}${mood && html`<${Icon} name=${MOODS[mood].icon} />`}
    </button>`;
  }
  const shown = Object.keys(MOODS).filter((mood) => archives.some((archive) => archive.mood === mood));
  return html`<section class="card stack stack-tight month" aria-label=${gettext("Calendar")}>
    <${MonthPicker} month=${month} onMonth=${onMonth} />
    <div class="month-days">
      ${weekdays.map((name) => html`<span aria-hidden="true">${name}</span>`)}
      ${range(blanks).map(() => html`<span />`)}${dates.map(day)}
    </div>
    <div class="cluster small" aria-hidden="true">${shown.map((mood) => html`<${MoodBadge} mood=${mood} />`)}</div>
  </section>`;
}

function MonthPicker({ month, onMonth }) {
  const [year, number] = month.split("-");
  const thisYear = Number(today().slice(0, 4));
  const years = range(Math.max(YEARS_OFFERED, thisYear - year + 1)).map((back) => String(thisYear - back));
  const numbers = range(12).map((index) => String(index + 1).padStart(2, "0"));
  const labels = {
    before: gettext("Month before"),
    after: gettext("Month after"),
    year: gettext("Year"),
    month: gettext("Month"),
  };
  return html`<div class="month-picker">
    <${Button} kind="icon" icon="chevron-left" label=${labels.before} onClick=${() => onMonth(monthOf(addDays(month, -1)))} />
    <select aria-label=${labels.year} value=${year} onChange=${(event) => onMonth(`${event.target.value}-${number}-01`)}>
      ${years.map((one) => html`<option value=${one}>${one}</option>`)}
    </select>
    <select aria-label=${labels.month} value=${number} onChange=${(event) => onMonth(`${year}-${event.target.value}-01`)}>
      ${numbers.map((one) => html`<option value=${one}>${formatDate(`${year}-${one}-01`, { month: "short" })}</option>`)}
    </select>
    <${Button} kind="icon" icon="chevron-right" label=${labels.after} disabled=${month >= monthOf(today())} onClick=${() => onMonth(addDays(lastDayOf(month), 1))} />
  </div>`;
}
