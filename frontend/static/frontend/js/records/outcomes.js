// What follows a write from a form: advice on a dangerous value, and a receipt with Undo, as in the chat.
import { api } from "../api.js";
import { formatMoment } from "../calendar.js";
import { Receipt } from "../chat/receipts.js";
import { SafetyCard } from "../chat/safety.js";
import { Button, Icon } from "../ui/elements.js";
import { Markdown } from "../ui/markdown.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";

const MAX_RECEIPTS = 3;

const urgencyOf = (alert) => ({ high_risk: 1, emergency: 2, crisis: 2 })[alert?.triage] ?? 0;

export function useOutcomes(onChange) {
  const [receipts, setReceipts] = useState([]);
  const [alert, setAlert] = useState(null);

  function addReceipt(entries, texts, resource) {
    const ids = entries.map(({ id }) => id);
    const text = [...texts, formatMoment(entries[0])].join(" · ");
    setReceipts((before) => [{ id: ids[0], ids, resource, text, state: "done" }, ...before].slice(0, MAX_RECEIPTS));
    onChange();
  }

  /** Advice stays until its reading is corrected or taken back, or another is at least as pressing. */
  function noteTriage(id, { triage, advice, calls }) {
    const next = advice ? { id, triage, advice, calls } : null;
    setAlert((before) => (before?.id === id || urgencyOf(next) >= urgencyOf(before) ? next : before));
  }

  /** A reading or meal was edited or deleted, so its receipt no longer describes it. */
  function revise(id, answer) {
    setReceipts((before) => before.filter(({ ids }) => !ids.includes(id)));
    noteTriage(id, answer ?? {});
    onChange();
  }

  return {
    receipts,
    alert,
    revise,
    addMeal: (meal) => addReceipt([meal], [meal.kind_label, meal.food], "meals"),
    addReadings(answer) {
      const rows = answer.results.filter(({ metric }) => metric !== "bp_diastolic");
      addReceipt(
        rows,
        rows.map(({ display }) => `${display.label} ${display.text}`),
        "readings",
      );
      noteTriage(rows[0].id, answer);
    },
    async undo(receipt) {
      const unlessGone = (error) => error.status === 404 || Promise.reject(error);
      for (const id of receipt.ids) await api.delete(`/${receipt.resource}/${id}`).catch(unlessGone);
      setReceipts((before) => before.map((one) => (one === receipt ? { ...one, state: "undone" } : one)));
      noteTriage(receipt.id, {});
      onChange();
    },
  };
}

export function Outcomes({ outcomes: { receipts, alert, undo } }) {
  const element = useRef();
  // A screen reader and a page that is scrolled down both need leading to the news.
  useEffect(() => {
    // The form is still open in this frame, and takes the focus back as it closes.
    requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      element.current?.scrollIntoView({ block: alert ? "start" : "nearest" });
    });
  }, [alert, receipts[0]?.id]);
  if (!alert && !receipts.length) return null;
  return html`<div ref=${element} class="outcomes stack stack-tight" tabindex="-1">
    ${alert && html`<${Advice} key=${alert.id} ...${alert} />`}
    ${receipts.map((receipt) => html`<${Receipt} key=${receipt.id} receipt=${receipt} onSettle=${undo} />`)}
  </div>`;
}

function Advice({ triage, advice, calls }) {
  if (triage !== "high_risk")
    return html`<div role="alert"><${SafetyCard} turn=${{ triage, reply: advice, calls }} live /></div>`;
  const call = ({ label, number }) =>
    html`<${Button} kind="quiet" icon="phone" label="${number} · ${label}" href="tel:${number.replace(/[^\d+*]/g, "")}" />`;
  return html`<div class="note note-warning" role="alert">
    <${Icon} name="stethoscope" />
    <div class="grow"><${Markdown} text=${advice} />${calls.map(call)}</div>
  </div>`;
}
