// Readings and meals as rows, a page at a time, each with Edit and Delete.
import { api } from "../api.js";
import { formatMoment } from "../calendar.js";
import { fill, gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Icon, Problem } from "../ui/elements.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { toast } from "../ui/toast.js";
import { Standing } from "./amount.js";
import { MealDialog } from "./meal-dialog.js";
import { EditReadingDialog } from "./reading-dialog.js";

const PAGE_SIZE = 15;

export function ReadingList({ subject, ...rest }) {
  const contextOf = (reading) => subject.contexts.find(({ context }) => context === reading.context)?.label;
  const describe = (reading) => ({
    title: reading.display.text,
    badge: html`<${Standing} standing=${reading.standing} />`,
    when: [formatMoment(reading), contextOf(reading)].filter(Boolean).join(" · "),
    details: [
      reading.meal &&
        html`<span class="row-meal"><${Icon} name="utensils" />${reading.meal.time} ${reading.meal.food}</span>`,
      reading.note,
    ],
  });
  const editor = (reading, handlers) =>
    html`<${EditReadingDialog} subject=${subject} reading=${reading} ...${handlers} />`;
  return html`<${EntryList} path="/readings" ...${{ describe, editor, ...rest }} />`;
}

export function MealList(props) {
  const describe = (meal) => ({ title: meal.food, when: `${formatMoment(meal)} · ${meal.kind_label}`, details: [] });
  const editor = (meal, handlers) => html`<${MealDialog} meal=${meal} ...${handlers} />`;
  return html`<${EntryList} path="/meals" ...${{ describe, editor, ...props }} />`;
}

/** Shows nothing while it has no rows. `onChange` gets the id that was written and, after an edit, the answer. */
function EntryList({ path, query, revision, onChange, title, action, describe, editor }) {
  const [offset, setOffset] = useState(0);
  const [editing, setEditing] = useState(null);
  const [deleting, setDeleting] = useState(null);
  const heading = useRef();
  const { data, error } = useResource(path, { ...query, limit: PAGE_SIZE, offset }, revision);
  useEffect(() => setOffset(0), [JSON.stringify(query)]);
  useEffect(() => {
    if (offset && !data.results.length) setOffset(offset - PAGE_SIZE);
  }, [data]);
  if (!data?.results.length) return html`<${Problem} text=${error?.message} />`;

  function turnPage(pages) {
    setOffset(offset + pages * PAGE_SIZE);
    heading.current.focus();
  }
  function saved(answer) {
    toast(gettext("Saved"));
    onChange(editing.id, answer);
  }
  async function remove() {
    await api.delete(`${path}/${deleting.id}`);
    toast(gettext("Deleted"));
    onChange(deleting.id);
  }
  const nameOf = (entry) => `${describe(entry).title}, ${describe(entry).when}`;
  const row = (entry) => {
    const { title, badge, when, details } = describe(entry);
    const name = nameOf(entry);
    const buttons = html`<${Button} kind="icon" icon="pencil" label=${fill(gettext("Edit “%(name)s”"), { name })} onClick=${() => setEditing(entry)} />
      <${Button} kind="icon" icon="trash" label=${fill(gettext("Delete “%(name)s”"), { name })} onClick=${() => setDeleting(entry)} />`;
    return html`<li key=${entry.id} class="row-split">
      <div class="row">
        <span class="grow">
          <span class="row-heading"><span class="row-title">${title}</span>${badge}</span>
          ${[when, ...details].filter(Boolean).map((detail) => html`<span class="row-detail">${detail}</span>`)}
        </span>
      </div>
      ${mayWrite && buttons}
    </li>`;
  };
  const pages = html`<div class="cluster spread">
    <${Button} icon="chevron-left" label=${gettext("Newer")} disabled=${!offset} onClick=${() => turnPage(-1)} />
    <span class="muted small">${offset + 1}–${offset + data.results.length}</span>
    <${Button} icon="chevron-right" class="icon-after" label=${gettext("Older")} disabled=${!data.next} onClick=${() => turnPage(1)} />
  </div>`;
  const confirmation = () =>
    html`<${FormDialog} title=${gettext("Delete this record?")} submitLabel=${gettext("Delete")} onSubmit=${remove} onClose=${() => setDeleting(null)}>
      <p>${nameOf(deleting)}</p>
    <//>`;

  return html`<section class="stack stack-tight" aria-label=${title}>
    <div class="cluster spread"><h2 ref=${heading} class="section-title" tabindex="-1">${title}</h2>${action}</div>
    <${Problem} text=${error?.message} />
    <ul class="rows" role="list">${data.results.map(row)}</ul>
    ${(offset > 0 || data.next) && pages}
    ${editing && editor(editing, { onSaved: saved, onClose: () => setEditing(null) })}
    ${deleting && confirmation()}
  </section>`;
}
