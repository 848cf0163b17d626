// Typing an amount in the person's units: one box, or two for stones, feet and hours.
import { gettext } from "../i18n.js";
import { html } from "../ui/preact.js";
import { isSleep } from "./subjects.js";

const KG_PER_POUND = 0.45359237;
const hundredths = (number) => Math.round(number * 100) / 100;

/** `unit` is the smaller of the two, in which the amount is sent. */
function twoPartsOf({ metric, unit }) {
  if (unit === "st") return { unit: "lb", per: 14, labels: [gettext("st"), gettext("lb")] };
  if (unit === "in") return { unit, per: 12, labels: [gettext("ft"), gettext("in")] };
  return isSleep(metric) ? { unit, per: 60, labels: [gettext("hours"), gettext("minutes")] } : null;
}

export const unitSentFor = (subject) => twoPartsOf(subject)?.unit ?? subject.unit;

/** What a Measure starts with. Stones come from the stored kilograms: two decimals of a stone are too coarse. */
export function amountToEdit(subject, { stored, shown }) {
  return subject.unit === "st" && stored !== null ? hundredths(stored / KG_PER_POUND) : shown;
}

/** What was typed in the Measure called `name`, or null. The server reads it, and says why if it cannot. */
export function amountTyped(subject, values, name) {
  const typed = [values[`${name}-large`] ?? "", values[name] ?? ""].map((text) => text.normalize("NFKC").trim());
  if (!typed.some(Boolean)) return null;
  const twoParts = twoPartsOf(subject);
  if (!twoParts) return typed[1];
  const parts = typed.map((text) => text.replace(/[,。]/, "."));
  if (!parts.every((part) => /^(\d*\.?\d+|\d+\.)?$/.test(part))) return typed.join("?");
  return hundredths(parts[0] * twoParts.per + Number(parts[1]));
}

export function Measure({ subject, name, label, amount = null, invalid = false, autofocus = false }) {
  const twoParts = twoPartsOf(subject);
  let boxes = [[name, subject.unit_label, amount]];
  if (twoParts) {
    const [large, small] =
      amount === null ? [] : [Math.floor(amount / twoParts.per), hundredths(amount % twoParts.per)];
    boxes = [
      [`${name}-large`, twoParts.labels[0], large],
      [name, twoParts.labels[1], small],
    ];
  }
  // "5.10" feet could mean 5 ft 10 in. Hours are different: people do say six and a half.
  const wholeOnly = twoParts &&
    !isSleep(subject.metric) && {
      pattern: " *[0-9０-９]* *",
      title: gettext("A whole number here, and the rest in the next box."),
    };
  const box = ([boxName, unit, value], index) =>
    html`<label>
      <input name=${boxName} defaultValue=${String(value ?? "")} inputmode="decimal" autocomplete="off" maxlength="12"
        aria-label="${label}, ${unit}" aria-invalid=${invalid} autofocus=${autofocus && !index} ...${!index && wholeOnly} />${unit}
    </label>`;
  return html`<fieldset class="field">
    <legend>${label}</legend>
    <div class="measure measure-large">${boxes.map(box)}</div>
  </fieldset>`;
}
