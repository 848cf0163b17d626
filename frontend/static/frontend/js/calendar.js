// Dates on the person's own calendar, as "2026-05-06". The browser's time zone plays no part.
import { dateLocale, gettext } from "./i18n.js";

const { dataset } = document.documentElement;
const DAY_MS = 24 * 3600 * 1000;
// Swedish writes a moment as "2026-05-06 07:30".
const clock = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "short", timeZone: dataset.timezone });

/** What the person's clock says. */
export function now() {
  const [date, time] = clock.format(Date.now()).split(/\s/);
  return { date, time };
}

export const today = () => now().date;
export const toDayNumber = (date) => Date.parse(date) / DAY_MS;
export const fromDayNumber = (number) => new Date(number * DAY_MS).toISOString().slice(0, 10);
export const addDays = (date, days) => fromDayNumber(toDayNumber(date) + days);

/** By default the day and month, with the year unless it is this one. */
export function formatDate(date, parts) {
  const year = date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return new Date(date).toLocaleDateString(dateLocale, {
    ...(parts ?? { year, month: "short", day: "numeric" }),
    timeZone: "UTC",
  });
}

/** Both ends name their year if either needs to. */
export function formatPeriod(from, to) {
  const parts = from.slice(0, 4) === to.slice(0, 4) ? undefined : { dateStyle: "medium" };
  return [...new Set([from, to])].map((date) => formatDate(date, parts)).join(" – ");
}

/** "Yesterday 07:30", or the day alone. */
export function formatMoment({ date, time }) {
  const nearby = { [today()]: gettext("Today"), [addDays(today(), -1)]: gettext("Yesterday") };
  return [nearby[date] ?? formatDate(date), time].filter(Boolean).join(" ");
}
