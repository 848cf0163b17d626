import { gettext } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { html, useMemo } from "../ui/preact.js";
import { lastDayOf } from "./month.js";
import { MOODS } from "./moods.js";

export function MonthCharts({ month, archives }) {
  const charts = useMemo(() => chartsOf(month, [...archives].reverse()), [month, archives]);
  return charts.map(
    (chart) => html`<section key=${chart.label} class="card stack stack-tight">
      <h2>${chart.label}</h2>
      <${Chart} chart=${chart} />
    </section>`,
  );
}

function chartsOf(month, days) {
  function series(label, valueOf, textOf = (day) => String(valueOf(day))) {
    const points = days.filter(valueOf).map((day) => ({ date: day.date, value: valueOf(day), text: textOf(day) }));
    return { label, points };
  }
  const span = { from: month, to: lastDayOf(month), bucket: "day" };
  const mood = gettext("Mood this month");
  const activity = gettext("Activity this month");
  const entries = (day) => day.message_count + day.readings.length;
  return [
    {
      ...span,
      label: mood,
      kind: "line",
      range: { min: 1, max: 5 },
      unit_label: gettext("From 1, very low, to 5, very good"),
      series: [series(mood, (day) => day.mood_score, (day) => MOODS[day.mood].name)],
    },
    {
      ...span,
      label: activity,
      kind: "bar",
      range: { min: 0 },
      unit_label: gettext("Messages written and things measured"),
      series: [series(activity, entries)],
    },
  ].filter((chart) => chart.series[0].points.length);
}
