// A subject is what people think of as one measurement: a metric, or both halves of blood pressure.

export const PRESSURE = "blood_pressure";

const ICONS = {
  blood_pressure: "gauge",
  heart_rate: "heart-pulse",
  resting_heart_rate: "heart-pulse",
  weight: "weight",
  height: "ruler",
  body_fat: "percent",
  spo2: "wind",
  temperature: "thermometer",
  glucose: "droplet",
  exercise: "bike",
  steps: "footprints",
  water: "glass-water",
  mood: "smile",
  pain: "zap",
};

export const subjectOf = (metric) => (metric.startsWith("bp_") ? PRESSURE : metric);
export const isSleep = (metric) => metric.startsWith("sleep");
export const iconOf = (metric) => (isSleep(metric) ? "moon" : (ICONS[metric] ?? "activity"));
