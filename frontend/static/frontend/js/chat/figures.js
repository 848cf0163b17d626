import { formatPeriod } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

const STATS = {
  mean: gettext("Average"),
  median: gettext("Median"),
  min: gettext("Lowest"),
  max: gettext("Highest"),
  sum: gettext("Total"),
  std: gettext("Standard deviation"),
  count: gettext("Count"),
  latest: gettext("Latest"),
  trend: gettext("Trend"),
  change: gettext("Difference"),
  relation: gettext("Difference"),
  count_days: gettext("Number of days"),
};
// These read as "135/85". Any other figure of blood pressure is headed as the systolic one that it is.
const PAIRED_STATS = ["mean", "median", "latest", "day_value"];

/** Each answer's first figure comes with a chart. The reply's text states the others. */
export function Figures({ turn: { figures = [] } }) {
  return figures.filter(({ chart }) => chart).map((figure) => html`<${Figure} figure=${figure} figures=${figures} />`);
}

function Figure({ figure, figures }) {
  const { chart, stat, link } = figure;
  const isOtherHalf = (other) => other.metric === "bp_diastolic" && other.stat === stat && other.link === link;
  const diastolic =
    figure.metric === "bp_systolic" && figure.text && PAIRED_STATS.includes(stat) && figures.find(isOtherHalf);
  const dates = formatPeriod(figure.from ?? figure.to, figure.to);
  const label = diastolic ? chart.label : figure.label;
  const text = diastolic ? `${figure.text.split(" ")[0]}/${diastolic.text}` : figure.text;
  return html`<figure class="card figure stack stack-tight">
    <figcaption>
      <span class="row-detail">${[label, STATS[stat], dates].filter(Boolean).join(" · ")}</span>
      ${text && html`<strong class="figure-value">${text}</strong>`}
    </figcaption>
    <${Chart} chart=${chart} small />
    <a class="button button-quiet" href=${link}>${gettext("See the readings behind this")}<${Icon} name="chevron-right" /></a>
  </figure>`;
}
