// How Chart.js draws a chart. The x axis counts days on the person's calendar, so no time zone can shift a point.
import { formatDate, fromDayNumber, toDayNumber } from "../calendar.js";
import { fill, formatNumber, gettext } from "../i18n.js";

const BUCKET_DAYS = { reading: 1, day: 1, week: 7, month: 30, year: 365 };
// Shapes tell the series apart without colour. css/chart.css draws the same ones in the legend.
const SHAPES = ["circle", "rectRot", "triangle", "rect", "circle"];
const MAX_MARKED_POINTS = 35;
const DATE_LABEL_EMS = 5;
// Plotted in whole pounds and inches, so that the axis reads "11 st 4" and never "11.3".
const TWO_PART_AXES = {
  st: { scale: 14, format: (pounds) => `${Math.floor(pounds / 14)} st ${pounds % 14}` },
  in: { scale: 1, format: (inches) => `${Math.floor(inches / 12)}′ ${inches % 12}″` },
};

export function whenOf({ date, time }, bucket) {
  if (bucket === "year") return formatDate(date, { year: "numeric" });
  if (bucket === "month") return formatDate(date, { year: "numeric", month: "long" });
  if (bucket === "week") return fill(gettext("Week of %(day)s"), { day: formatDate(date) });
  return [formatDate(date), time].filter(Boolean).join(" ");
}

export function chartConfig(chart, { small }) {
  const style = getComputedStyle(document.documentElement);
  const color = (name) => style.getPropertyValue(`--color-${name}`).trim();
  const font = {
    family: style.getPropertyValue("--font-body"),
    size: Math.round(parseFloat(style.fontSize) * 0.8),
    weight: 600,
  };
  const ticks = { color: color("muted"), font };
  const twoPart = TWO_PART_AXES[chart.unit];
  const datasets = chart.series.map((series, index) => ({
    ...datasetOf(series, chart, twoPart?.scale ?? 1),
    borderColor: color(`series-${index + 1}`),
    backgroundColor: color(`series-${index + 1}`),
    pointStyle: SHAPES[index],
  }));
  const edges = datasets.flatMap(nearestBandEdge);

  return {
    type: chart.kind,
    data: { datasets },
    plugins: [{ id: "bands", beforeDatasetsDraw: drawBands }],
    options: {
      maintainAspectRatio: false,
      animation: small || matchMedia("(prefers-reduced-motion: reduce)").matches ? false : { duration: 300 },
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: dateAxis(chart, ticks),
        y: {
          suggestedMin: edges.length ? Math.min(...edges) : undefined,
          suggestedMax: edges.length ? Math.max(...edges) : undefined,
          grace: "5%",
          ...chart.range,
          border: { display: false },
          grid: { color: color("line"), drawTicks: false },
          ticks: {
            ...ticks,
            padding: 6,
            maxTicksLimit: small ? 6 : 7,
            precision: twoPart || chart.range ? 0 : 1,
            callback: (value) => (twoPart?.format ?? formatNumber)(value),
          },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          backgroundColor: color("text"),
          ...Object.fromEntries(
            ["title", "body", "footer"].flatMap((part) => [
              [`${part}Color`, color("page")],
              [`${part}Font`, font],
            ]),
          ),
          padding: 10,
          displayColors: false,
          callbacks: {
            title: ([{ raw }]) => whenOf(raw, chart.bucket),
            label: ({ raw, dataset }) => `${dataset.label}  ${raw.text}`,
            footer: ([{ raw }]) => raw.meal ?? "",
          },
        },
      },
    },
  };
}

function datasetOf({ label, points, band }, { bucket }, scale) {
  const intoBucket = (time) =>
    time ? Date.parse(`1970-01-01T${time}Z`) / Date.parse("1970-01-02") : BUCKET_DAYS[bucket] / 2;
  const limit = (value) => (value === null ? null : value * scale);
  return {
    label,
    data: points.map((point) => ({
      ...point,
      x: toDayNumber(point.date) + intoBucket(point.time),
      y: point.value * scale,
    })),
    band: band && { low: limit(band.low), high: limit(band.high) },
    elements: { line: { borderWidth: 2, borderJoinStyle: "round" }, bar: { borderRadius: 4 } },
    pointRadius: points.length > MAX_MARKED_POINTS ? 1 : 3,
    pointHoverRadius: 6,
    maxBarThickness: 28,
    clip: 8,
  };
}

function dateAxis({ from, to, bucket, series }, ticks) {
  const starts = series.flatMap(({ points }) => points.map(({ date }) => toDayNumber(date)));
  const min = Math.min(toDayNumber(from), ...starts);
  const max = Math.max(toDayNumber(to) + 1, ...starts.map((start) => start + BUCKET_DAYS[bucket]));
  const parts = max - min > 200 ? { year: "numeric", month: "short" } : { month: "short", day: "numeric" };
  function placeTicks(axis) {
    const room = Math.max(
      2,
      Math.floor(axis.chart.width / (ticks.font.size * (DATE_LABEL_EMS + (parts.year ? 2 : 0)))),
    );
    const step = Math.ceil((max - min) / room);
    axis.ticks = [];
    for (let day = min + Math.floor((step - 1) / 2); day < max; day += step) axis.ticks.push({ value: day + 0.5 });
  }
  return {
    type: "linear",
    min,
    max,
    offset: false,
    afterBuildTicks: placeTicks,
    grid: { display: false, offset: false },
    border: { display: false },
    ticks: { ...ticks, maxRotation: 0, callback: (day) => formatDate(fromDayNumber(day), parts) },
  };
}

/** The whole of a wide band would flatten the line, so only the edge that matters is kept in view. */
function nearestBandEdge({ band, data }) {
  if (!band || !data.length) return [];
  const distance = (edge) => Math.abs(edge - data.at(-1).y);
  return [band.low, band.high]
    .filter((edge) => edge !== null)
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, 1);
}

function drawBands({ ctx, chartArea: { left, top, width, height, bottom }, scales: { y }, data }) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, top, width, height);
  ctx.clip();
  ctx.setLineDash([4, 4]);
  for (const { band, borderColor } of data.datasets.filter((dataset) => dataset.band)) {
    const upper = band.high === null ? top - 2 : y.getPixelForValue(band.high);
    const lower = band.low === null ? bottom + 2 : y.getPixelForValue(band.low);
    const box = [left - 2, upper, width + 4, lower - upper];
    Object.assign(ctx, { fillStyle: borderColor, strokeStyle: borderColor, globalAlpha: 0.1 });
    ctx.fillRect(...box);
    ctx.globalAlpha = 0.7;
    ctx.strokeRect(...box);
  }
  ctx.restore();
}
