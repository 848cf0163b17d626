import { api } from "../api.js";
import { formatInstant, gettext } from "../i18n.js";
import { forOpenRecord, mayWrite } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, render, useEffect, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { Question } from "./question.js";
import { Report } from "./report.js";
import { UploadBox } from "./upload.js";

const PAGE_SIZE = 10;
const POLL_MS = 1000;
const LABS = "/trends/labs";

const isWorking = ({ status }) => status === "queued" || status === "running";

function Imports() {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data, error, reload } = useResource("/imports", { limit });
  const jobs = data?.results ?? [];
  useEffect(() => {
    const timer = jobs.some(isWorking) && setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [data, error]);

  const more = gettext("Show more");
  return html`${mayWrite && html`<${UploadBox} onUploaded=${reload} />`}
    <${Problem} text=${error?.message} />
    ${jobs.map((job, place) => html`<${Import} key=${job.id} job=${job} isNewest=${place === 0} onChanged=${reload} />`)}
    ${data?.next && html`<${Button} kind="quiet" label=${more} onClick=${() => setLimit(limit + PAGE_SIZE)} />`}`;
}

function Import({ job, isNewest, onChanged }) {
  const [isUndoing, setIsUndoing] = useState(false);
  const action = { done: gettext("Undo"), needs_input: gettext("Cancel"), queued: gettext("Cancel") }[job.status];
  return html`<article class="card import stack stack-tight" aria-label=${job.name}>
    <div class="import-head">
      <div class="grow">
        <h2 class="row-title">${job.name}</h2>
        <span class="row-detail">${formatInstant(job.created_at)}</span>
      </div>
      ${mayWrite && action && html`<${Button} kind="quiet" label=${action} onClick=${() => setIsUndoing(true)} />`}
    </div>
    <div aria-live="polite"><${Outcome} job=${job} onChanged=${onChanged} /></div>
    ${job.status !== "undone" && html`<${Report} job=${job} open=${isNewest} />`}
    ${isUndoing && html`<${UndoDialog} job=${job} onUndone=${onChanged} onClose=${() => setIsUndoing(false)} />`}
  </article>`;
}

function Outcome({ job, onChanged }) {
  if (isWorking(job)) {
    const status = job.status === "queued" ? gettext("Waiting for its turn…") : gettext("Reading the file. You may leave this page.");
    return html`<p class="muted">${status}</p><progress max="100" value=${job.progress} aria-label=${status} />`;
  }
  if (job.status === "needs_input" && mayWrite) return html`<${Question} job=${job} onAnswered=${onChanged} />`;
  if (job.status === "undone") return html`<p class="muted">${gettext("This import was undone.")}</p>`;
  if (job.status !== "failed") return html`<p>${job.detail}</p>`;
  const [before, after] = job.detail.split(LABS);
  const link = html`<a href=${forOpenRecord(LABS)}>${gettext("the Labs page")}</a>`;
  return html`<${Problem} text=${after === undefined ? before : [before, link, after]} />`;
}

function UndoDialog({ job, onUndone, onClose }) {
  const undo = () => api.post(`/imports/${job.id}/undo`).then(onUndone);
  return html`<${FormDialog} title=${gettext("Undo this import?")} submitLabel=${gettext("Undo the import")} onSubmit=${undo} onClose=${onClose}>
    <p>${gettext("Everything that this file added will be removed, with any changes you made to it. Your other records stay, and so do readings that a later file holds too.")}</p>
  <//>`;
}

render(html`<${Imports} />`, document.getElementById("imports"));
