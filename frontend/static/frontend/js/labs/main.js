import { gettext } from "../i18n.js";
import { mayWrite } from "../open-record.js";
import { Problem } from "../ui/elements.js";
import { html, render, useEffect, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { AddReport } from "./add.js";
import { Histories } from "./histories.js";
import { ReportList } from "./reports.js";
import { Review } from "./review.js";

// The open report is in the address, so that Back and Reload work.
const openReport = () => location.hash.match(/^#([\da-f-]{36})$/)?.[1];

function Labs() {
  const [id, setId] = useState(openReport);
  useEffect(() => {
    addEventListener("hashchange", () => {
      setId(openReport());
      scrollTo(0, 0);
    });
  }, []);
  return id ? html`<${Review} key=${id} id=${id} />` : html`<${Overview} />`;
}

function Overview() {
  const histories = useResource("/labs");
  const reports = useResource("/labs/reports", { limit: 1000 });
  if (!histories.data || !reports.data) return html`<${Problem} text=${(histories.error ?? reports.error)?.message} />`;

  const saved = reports.data.results.filter(({ state }) => state === "confirmed");
  const waiting = reports.data.results.filter(({ state }) => state !== "confirmed");
  saved.sort((one, other) => other.date.localeCompare(one.date));
  return html`${mayWrite && html`<${AddReport} />`}
    <${ReportList} title=${gettext("Not saved yet")} reports=${waiting} />
    <${Histories} histories=${histories.data.results} />
    <${ReportList} title=${gettext("Saved reports")} reports=${saved} />`;
}

render(html`<${Labs} />`, document.getElementById("labs"));
