import { today } from "../calendar.js";
import { html, render, useState } from "../ui/preact.js";
import { SECTIONS } from "./sections.js";

function Today() {
  const [revision, setRevision] = useState(0);
  const onChange = () => setRevision((before) => before + 1);
  return SECTIONS.map((Section) => html`<${Section} revision=${revision} onChange=${onChange} />`);
}

// A phone keeps a tab for days, and comes back to it on another date.
const openedOn = today();
document.addEventListener("visibilitychange", () => {
  if (today() !== openedOn && !document.querySelector("dialog, .safety")) location.reload();
});

render(html`<${Today} />`, document.getElementById("today"));
