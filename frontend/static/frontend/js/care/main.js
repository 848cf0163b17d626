import { html, render, useState } from "../ui/preact.js";
import { Medicines } from "./medicines.js";
import { Plans } from "./plans.js";
import { Reminders } from "./reminders.js";

/** The Care page, from top to bottom. Each takes `{revision, onChange}`, as the sections of Today do. */
const SECTIONS = [Medicines, Reminders, Plans];

function Care() {
  const [revision, setRevision] = useState(0);
  const onChange = () => setRevision((before) => before + 1);
  return SECTIONS.map((Section) => html`<${Section} revision=${revision} onChange=${onChange} />`);
}

render(html`<${Care} />`, document.getElementById("care"));
