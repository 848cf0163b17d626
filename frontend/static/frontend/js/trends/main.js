import { apiUrl } from "../api.js";
import { gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { MealList, ReadingList } from "../records/lists.js";
import { Outcomes, useOutcomes } from "../records/outcomes.js";
import { NewReadingDialog } from "../records/reading-dialog.js";
import { subjectOf } from "../records/subjects.js";
import { Button, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { Bands } from "./bands.js";
import { PeriodPicker, SubjectPicker } from "./controls.js";
import { Overview } from "./overview.js";
import { UNFILTERED, useView, withoutBlanks } from "./view.js";

function Trends() {
  const [view, change] = useView();
  const [adding, setAdding] = useState(false);
  const [revision, setRevision] = useState(0);
  const outcomes = useOutcomes(() => setRevision((before) => before + 1));
  const metrics = useResource("/metrics");
  const latest = useResource("/readings/latest", null, revision);
  if (!metrics.data || !latest.data) return html`<${Problem} text=${(metrics.error ?? latest.error)?.message} />`;

  const subjects = metrics.data.results;
  const recorded = latest.data.results.map(({ metric }) => subjectOf(metric));
  const named = (name) => subjects.find(({ metric }) => metric === name);
  const subject = named(subjectOf(view.metric)) ?? named(recorded[0]) ?? subjects[0];
  const add = () => setAdding(true);
  const pick = (metric) => change({ metric, ...UNFILTERED });

  return html`<div class="cluster subject-bar">
      <${SubjectPicker} ...${{ subjects, recorded, subject }} onPick=${pick} />
      ${mayWrite && html`<${Button} kind="primary" icon="plus" label=${gettext("Add")} onClick=${add} />`}
    </div>
    <${Outcomes} outcomes=${outcomes} />
    <${PeriodPicker} view=${view} onChange=${change} />
    <div key=${subject.metric} class="stack">
      <${Trend} ...${{ subject, view, change, revision, add }} isRecorded=${recorded.includes(subject.metric)} onChange=${outcomes.revise} />
    </div>
    ${adding && html`<${NewReadingDialog} subject=${subject} onSaved=${outcomes.addReadings} onClose=${() => setAdding(false)} />`}`;
}

function Trend({ subject, view, change, revision, add, isRecorded, onChange }) {
  const period = withoutBlanks({ from: view.from, to: view.to });
  const query = withoutBlanks({ ...view, metric: subject.metric });
  const { data: chart, error, reload } = useResource("/chart", query, revision);
  if (error) {
    return html`<${Problem} text=${error.message}>
      ${error.status !== 400 && html`<div><${Button} icon="rotate-ccw" label=${gettext("Retry")} onClick=${reload} /></div>`}
    <//>`;
  }
  if (!chart) return null;

  const csv = apiUrl("/readings/csv", query);
  const download = html`<${Button} kind="quiet" icon="download" label=${gettext("Download CSV")} href=${csv} download="" />`;
  return html`<${Overview} ...${{ subject, chart, view, query, revision, isRecorded }} onView=${change} onAdd=${add} />
    <${Bands} subject=${subject} series=${chart.series} onChange=${onChange} />
    <${ReadingList} title=${gettext("Readings")} action=${download} ...${{ subject, query, revision, onChange }} />
    ${subject.metric === "glucose" && html`<${MealList} title=${gettext("Meals")} query=${period} ...${{ revision, onChange }} />`}`;
}

render(html`<${Trends} />`, document.getElementById("trends"));
