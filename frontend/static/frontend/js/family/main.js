import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { Carers, Visits } from "./carers.js";
import { LinkDialog, OpenLinks } from "./links.js";
import { People } from "./people.js";

function Section({ title, children }) {
  return html`<section class="stack stack-tight" aria-label=${title}><h2 class="section-title">${title}</h2>${children}</section>`;
}

function Family() {
  const [revision, setRevision] = useState(0);
  const [link, setLink] = useState(null);
  const { data, error } = useResource("/people", null, revision);
  if (!data) return html`<${Problem} text=${error?.message} />`;

  const onChange = () => setRevision((before) => before + 1);
  const makeLink = async (terms) => setLink(await api.post("/family-links", terms));
  const shared = { revision, onChange, makeLink };
  function closeLink() {
    setLink(null);
    onChange(); // It may have been used by now.
  }
  return html`<${Section} title=${gettext("People you look after")}><${People} people=${data.results} ...${shared} /><//>
    <${Section} title=${gettext("Who can see your record")}><${Carers} ...${shared} /><//>
    <${OpenLinks} people=${data.results} ...${shared} />
    <${Section} title=${gettext("Who has looked at your record")}><${Visits} /><//>
    ${link && html`<${LinkDialog} link=${link} onClose=${closeLink} />`}`;
}

render(html`<${Family} />`, document.getElementById("family"));
