import { today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { Button, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { SearchBox } from "../ui/search-box.js";
import { MonthCharts } from "./charts.js";
import { Day } from "./day.js";
import { lastDayOf, MonthCalendar, monthOf } from "./month.js";
import { WeeklyReview } from "./review.js";

const PAGE_SIZE = 20;

function Journal() {
  const [q, setQ] = useState("");
  return html`<${SearchBox} label=${gettext("Search the journal")} onSearch=${setQ} />
    ${q ? html`<${Found} key=${q} q=${q} />` : html`<${Month} />`}`;
}

function Month() {
  const linked = new URLSearchParams(location.search).get("date") ?? "";
  const [picked, setPicked] = useState(/^\d{4}-\d\d-\d\d$/.test(linked) && Date.parse(linked) ? linked : null);
  const [month, setMonth] = useState(monthOf(picked ?? today()));
  const { data, error, reload } = useResource("/archives", { year: month.slice(0, 4), month: month.slice(5, 7) });
  if (!data) return html`<${Problem} text=${error?.message} />`;

  const archives = data.results;
  const end = [lastDayOf(month), today()].sort()[0];
  const chosen = picked ?? archives.find(({ date }) => monthOf(date) === month)?.date ?? end;
  function showMonth(wanted) {
    setMonth([wanted, monthOf(today())].sort()[0]);
    setPicked(null);
  }
  return html`<${Problem} text=${error?.message} />
    <${MonthCalendar} month=${month} archives=${archives} chosen=${chosen} onMonth=${showMonth} onChoose=${setPicked} />
    <${Day} key=${chosen} date=${chosen} archive=${archives.find(({ date }) => date === chosen)} onWritten=${reload} />
    <${WeeklyReview} date=${picked ?? end} revision=${data} />
    <${MonthCharts} month=${month} archives=${archives} />`;
}

function Found({ q }) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data, error, reload } = useResource("/archives", { q, limit });
  return html`<${Problem} text=${error?.message} />
    ${data?.results.length === 0 && html`<p class="empty" role="status">${gettext("No day has those words.")}</p>`}
    ${data?.results.map((archive) => html`<${Day} key=${archive.date} date=${archive.date} archive=${archive} onWritten=${reload} />`)}
    ${data?.next && html`<${Button} kind="quiet" label=${gettext("Show more")} onClick=${() => setLimit(limit + PAGE_SIZE)} />`}`;
}

render(html`<${Journal} />`, document.getElementById("journal"));
