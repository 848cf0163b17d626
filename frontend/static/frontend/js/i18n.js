// Django's JavaScriptCatalog defines these before any module runs.
export const { gettext } = window.django;

/** Fills `%(name)s` placeholders. */
export const fill = (text, values) => window.django.interpolate(text, values, true);

const { lang, dataset } = document.documentElement;
// The server writes "28 Dec", and one reply can hold its dates and ours.
export const dateLocale = lang === "en" ? "en-GB" : lang;
const dayFormat = new Intl.DateTimeFormat(dateLocale, { dateStyle: "medium", timeZone: dataset.timezone });
const DAY_MS = 24 * 3600 * 1000;

export const formatNumber = (number, options) => number.toLocaleString(lang, options);

/** The day of an instant, in the person's own time zone. */
export function formatDay(instant) {
  const day = dayFormat.format(new Date(instant));
  if (day === dayFormat.format(Date.now())) return gettext("Today");
  if (day === dayFormat.format(Date.now() - DAY_MS)) return gettext("Yesterday");
  return day;
}

const timeFormat = new Intl.DateTimeFormat(lang, { timeStyle: "short", hourCycle: "h23", timeZone: dataset.timezone });

export const formatInstant = (instant) => `${formatDay(instant)} ${timeFormat.format(new Date(instant))}`;
