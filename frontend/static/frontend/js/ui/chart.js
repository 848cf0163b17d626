import { formatDate } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { chartConfig, whenOf } from "./chart-config.js";
import { Problem } from "./elements.js";
import { html, useEffect, useRef, useState } from "./preact.js";

const BUCKET_NAMES = {
  day: gettext("by day"),
  week: gettext("weekly averages"),
  month: gettext("monthly averages"),
  year: gettext("yearly averages"),
};

/**
 * A chart over time, with its legend, a spoken summary and its values as a table. It needs css/chart.css, and
 * fetches Chart.js when first shown. `chart` has the shape of the API's /chart, of which this much is used:
 *
 *   {label, kind: "line" | "bar", unit?, unit_label, from, to, bucket: "reading" | "day" | "week" | "month" | "year",
 *    series: [{label, band?: {low, high}, points: [{date, time?, value, text, meal?}]}]}
 *
 * A chart of whole numbers may add `range: {min, max?}`.
 */
export function Chart({ chart, small = false }) {
  const canvas = useRef();
  const [problem, setProblem] = useState(null);

  useEffect(() => {
    let drawn;
    let shown = true;
    const draw = () => {
      if (!shown) return;
      drawn?.destroy();
      drawn = new window.Chart(canvas.current, chartConfig(chart, { small }));
    };
    // A canvas does not follow the theme or the text size by itself.
    const appearance = new MutationObserver(() => drawn && draw());
    appearance.observe(document.documentElement, { attributeFilter: ["data-theme", "data-text"] });
    Promise.all([import("../../vendor/chart.js/chart.umd.min.js"), document.fonts.ready]).then(draw, () =>
      setProblem(gettext("The chart could not be loaded. Check your connection and reload the page.")),
    );
    return () => {
      shown = false;
      appearance.disconnect();
      drawn?.destroy();
    };
  }, [chart, small]);

  return html`<div class="chart ${small ? "chart-small" : ""}">
    <p class="chart-legend" aria-hidden="true">${[chart.unit_label, BUCKET_NAMES[chart.bucket]].filter(Boolean).join(" · ")}</p>
    <${Problem} text=${problem} />
    <div class="chart-plot" hidden=${Boolean(problem)}><canvas ref=${canvas} role="img" aria-label=${summaryOf(chart)} /></div>
    ${chart.series.length > 1 && html`<${Legend} series=${chart.series} />`}
    ${small ? html`<div class="visually-hidden"><${Table} chart=${chart} /></div>` : html`<${FoldedTable} chart=${chart} />`}
  </div>`;
}

function Legend({ series }) {
  return html`<div class="chart-legend" aria-hidden="true">
    ${series.map(({ label }, index) => html`<span><${SeriesKey} index=${index} />${label}</span>`)}
  </div>`;
}

/** The colour and shape of a series' points. */
export function SeriesKey({ index }) {
  return html`<span class="chart-key" data-series=${index + 1} />`;
}

function summaryOf({ label, from, to, series }) {
  const period = fill(gettext("Chart of %(label)s, %(from)s to %(to)s."), {
    label,
    from: formatDate(from),
    to: formatDate(to),
  });
  const describe = ({ label, points }) => {
    const ranked = [...points].sort((one, other) => one.value - other.value);
    const ends = {
      first: points[0].text,
      last: points.at(-1).text,
      lowest: ranked[0].text,
      highest: ranked.at(-1).text,
    };
    return fill(gettext("%(label)s: first %(first)s, last %(last)s, lowest %(lowest)s, highest %(highest)s."), {
      label,
      ...ends,
    });
  };
  return [period, ...series.filter(({ points }) => points.length).map(describe)].join(" ");
}

function FoldedTable({ chart }) {
  const [open, setOpen] = useState(false);
  const title = gettext("The chart as a table");
  return html`<details class="small" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>${title}</summary>
    ${open && html`<div class="chart-table" role="group" aria-label=${title} tabindex="0"><${Table} chart=${chart} /></div>`}
  </details>`;
}

function Table({ chart: { label, series, bucket } }) {
  const rows = new Map();
  series.forEach(({ points }, column) => {
    for (const point of points) {
      const key = `${point.date} ${point.time}`;
      if (!rows.has(key)) rows.set(key, { when: whenOf(point, bucket), cells: series.map(() => []) });
      rows.get(key).cells[column].push(point.text);
    }
  });
  const row = ({ when, cells }) =>
    html`<tr><th scope="row">${when}</th>${cells.map((texts) => html`<td>${texts.join(", ")}</td>`)}</tr>`;
  return html`<table aria-label=${label}>
    <thead><tr><th scope="col">${gettext("Date")}</th>${series.map((one) => html`<th scope="col">${one.label}</th>`)}</tr></thead>
    <tbody>${[...rows.keys()].sort().map((key) => row(rows.get(key)))}</tbody>
  </table>`;
}
