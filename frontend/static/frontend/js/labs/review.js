// One report beside its original, to be checked and saved.
import { api } from "../api.js";
import { formatDate, today } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Note, Problem } from "../ui/elements.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { Rows } from "./rows.js";

const POLL_MS = 1500;
const leave = () => (location.hash = "");

export function Review({ id }) {
  const { data: report, error, reload } = useResource(`/labs/reports/${id}`);
  const [deleting, setDeleting] = useState(false);
  const isReading = report?.state === "reading" && error?.status !== 404;
  useEffect(() => {
    const timer = isReading && setInterval(reload, POLL_MS);
    return () => clearInterval(timer);
  }, [isReading]);

  const remove = () => api.delete(`/labs/reports/${id}`).then(leave);
  const waiting = gettext("Reading the report. A photo can take half a minute; you may leave and come back.");
  const deleteLabel = gettext("Delete this report");
  const dialog = html`<${FormDialog} title=${deleteLabel} submitLabel=${gettext("Delete")} onSubmit=${remove} onClose=${() => setDeleting(false)}>
    <p>${gettext("Its results and the original will be removed for good.")}</p>
  <//>`;
  return html`<div class="cluster lab-bar">
      <${Button} kind="quiet" icon="chevron-left" label=${gettext("All results")} onClick=${leave} />
      ${report && mayWrite && html`<${Button} kind="icon" icon="trash-2" label=${deleteLabel} onClick=${() => setDeleting(true)} />`}
    </div>
    <${Problem} text=${error?.message ?? report?.problem} />
    <div role="status" hidden=${!isReading}>${isReading && html`<${Note} icon="clock">${waiting}<//>`}</div>
    ${["draft", "confirmed"].includes(report?.state) && html`<div class="lab-review"><${Original} ...${report} /><${Check} report=${report} /></div>`}
    ${deleting && dialog}`;
}

function Original({ pages, text }) {
  const [zoomed, setZoomed] = useState(false);
  const picture = (address, index) =>
    html`<img src=${address} alt=${fill(gettext("Page %(number)s of the original"), { number: index + 1 })} />`;
  const zoom = html`<${Button} kind="icon" class="lab-zoom" icon=${zoomed ? "zoom-out" : "zoom-in"}
    label=${zoomed ? gettext("Zoom out") : gettext("Zoom in")} onClick=${() => setZoomed(!zoomed)} />`;
  if (!pages.length && !text) return null;
  return html`<div class="lab-original">
    <div class="lab-pages" data-zoomed=${zoomed} role="region" aria-label=${gettext("The original")} tabindex="0">
      ${text ? html`<pre>${text}</pre>` : pages.map(picture)}
    </div>
    ${!text && zoom}
  </div>`;
}

function Check({ report }) {
  const [date, setDate] = useState(report.date ?? "");
  const [rows, setRows] = useState(report.rows);
  const saving = useAction(async (event) => {
    event.preventDefault();
    await api.put(`/labs/reports/${report.id}`, { date, rows });
    toast(gettext("The results are saved."));
    leave();
  });
  const choice = (day) => html`<${Button} label=${formatDate(day, { dateStyle: "long" })} onClick=${() => setDate(day)} />`;
  const choices = html`<div class="cluster">${report.possible_dates.map(choice)}</div>`;
  const isUnclear = report.possible_dates.length > 0 && !date;
  const saveLabel = report.state === "draft" ? gettext("Confirm and save") : gettext("Save changes");

  return html`<div class="stack">
    ${report.state === "draft" && html`<${Note}>${adviceOn(report)}<//>`}
    <${Field} type="date" form="lab-check" required max=${today()} value=${date} disabled=${!mayWrite} label=${gettext("Date of the sample")}
      help=${isUnclear && gettext("The report's date can be read in two ways. Which is it?")} onInput=${({ target }) => setDate(target.value)} />
    ${isUnclear && choices}
    <${Rows} rows=${rows} errors=${saving.error?.fields ?? {}} onChange=${setRows} />
    <form id="lab-check" class="stack" hidden=${!mayWrite} onSubmit=${saving.run}>
      <${Problem} text=${saving.error?.message} />
      <${Button} kind="primary" type="submit" icon="check" label=${saveLabel} disabled=${saving.busy || !rows.length} />
    </form>
  </div>`;
}

function adviceOn({ rows, rows_left_out }) {
  if (!rows.length) return gettext("No results were found. Try a sharper, straighter photo, or add the rows yourself.");
  if (rows_left_out) {
    return fill(gettext("This report is too long: its last %(count)s rows were left out. Please add them as another report."), { count: rows_left_out });
  }
  return gettext("Compare each row with the original, and tap a row to correct it. Unless you save, this is deleted after a day.");
}
