import { fill, formatDay, gettext } from "../i18n.js";
import { Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";

const LONGEST = 160;

export function MemoriesUsed({ turn }) {
  const [open, setOpen] = useState(false);
  if (!turn.memories?.length) return null;
  return html`<details class="small memories-used" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>${fill(gettext("Memories used (%(count)s)"), { count: turn.memories.length })}</summary>
    ${open && html`<${Given} turn=${turn} />`}
  </details>`;
}

function Given({ turn }) {
  const { data, error } = useResource(`/turns/${turn.id}/memories`);
  function row({ kind, text, at, date, thread }) {
    const href = { message: `/chat/${thread}`, memory: "/journal/memories", archive: `/journal?date=${date}` }[kind];
    const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
    return html`<a class="row" href=${href}><span class="grow">${shown}<span class="row-detail">${formatDay(at)}</span></span></a>`;
  }
  const gone = gettext("Some have since been changed or forgotten.");
  return html`<${Problem} text=${error?.message} />
    ${data?.results.length > 0 && html`<div class="rows">${data.results.map(row)}</div>`}
    ${data?.results.length < turn.memories.length && html`<p class="muted">${gone}</p>`}`;
}
