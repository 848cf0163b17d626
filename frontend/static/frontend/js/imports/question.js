import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

/** What only the person can say about a file, under its first rows. */
export function Question({ job, onAnswered }) {
  const { kind, text, preview, fields } = job.question;
  const answer = useAction((answers) => api.post(`/imports/${job.id}/answer`, { answers }).then(onAnswered));
  function submit(event) {
    event.preventDefault();
    answer.run(Object.fromEntries(new FormData(event.target)));
  }
  const isColumns = kind === "columns";
  return html`<form class="stack" onSubmit=${submit}>
    <p role="alert"><strong>${text}</strong></p>
    ${preview.length > 0 && html`<${Preview} headings=${isColumns && fields.map(({ label }) => label)} rows=${preview} />`}
    ${fields.map((field) => html`<${isColumns ? Menu : Choices} key=${field.name} ...${field} question=${text} />`)}
    <${Problem} text=${answer.error?.message} />
    <${Button} kind="primary" type="submit" label=${gettext("Continue")} disabled=${answer.busy} />
  </form>`;
}

function Preview({ headings, rows }) {
  return html`<div class="import-preview" role="region" tabindex="0" aria-label=${gettext("The first rows of the file")}>
    <table>
      ${headings && html`<tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>`}
      ${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
    </table>
  </div>`;
}

function Menu({ name, label, guess, options }) {
  return html`<${Field} as="select" name=${name} label=${label}>
    ${options.map((one) => html`<option value=${one.value} defaultSelected=${one.value === guess}>${one.label}</option>`)}
  <//>`;
}

function Choices({ name, label, options, question }) {
  return html`<fieldset class="field">
    <legend class=${label ? "" : "visually-hidden"}>${label || question}</legend>
    ${options.map((one) => html`<label class="check"><input type="radio" name=${name} value=${one.value} required />${one.label}</label>`)}
  </fieldset>`;
}
