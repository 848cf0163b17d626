import { api } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { mayWrite, otherPerson } from "../open-record.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { useAction, useResource } from "../ui/requests.js";

export function Questions() {
  const { data, error, reload } = useResource("/report/questions");
  const change = useAction(async (step) => {
    await step();
    await reload();
  });
  function add(event) {
    event.preventDefault();
    const form = event.target;
    change.run(async () => {
      await api.post("/report/questions", Object.fromEntries(new FormData(form)));
      form.reset();
    });
  }
  const remove = (id) => change.run(() => api.delete(`/report/questions/${id}`));
  const removal = (text) => fill(gettext("Remove the question: %(text)s"), { text });
  const fromChat = gettext("From your chat. Only in your own report.");
  const row = ({ id, text, private: isPrivate }) =>
    html`<li key=${id} class="row">
      <span class="grow">
        ${text}
        ${isPrivate && html`<span class="row-detail">${fromChat}</span>`}
      </span>
      ${mayWrite && html`<${Button} kind="icon" icon="trash" label=${removal(text)} onClick=${() => remove(id)} />`}
    </li>`;
  const form = html`<form class="card stack stack-tight" onSubmit=${add}>
    <${Field} name="text" label=${gettext("What do you want to ask?")} required maxlength="300" autocomplete="off"
      help=${!otherPerson && gettext("You can also say in chat: “Question for my doctor: …”")} />
    <${Problem} text=${(change.error ?? error)?.message} />
    <div><${Button} type="submit" icon="plus" label=${gettext("Add")} disabled=${change.busy} /></div>
  </form>`;

  if (!mayWrite && !data?.results.length) return null;
  return html`<section class="stack stack-tight">
    <h2 class="section-title">${gettext("Questions for the doctor")}</h2>
    ${data?.results.length > 0 && html`<ul class="rows" role="list">${data.results.map(row)}</ul>`}
    ${mayWrite && form}
  </section>`;
}
