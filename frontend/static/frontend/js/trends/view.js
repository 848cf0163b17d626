// What Trends shows is kept in its address, so that a reply can link to it and a reload keeps it.
import { addDays, today } from "../calendar.js";
import { forOpenRecord } from "../open-record.js";
import { useState } from "../ui/preact.js";

export const DEFAULT_DAYS = 30;
const NAMES = ["metric", "from", "to", "context", "part", "weekdays"];
export const UNFILTERED = { context: "", part: "", weekdays: "" };

/** Today and the days before it. With no count, all time. */
export const lastDays = (count) => ({ from: count ? addDays(today(), 1 - count) : "", to: today() });

export const withoutBlanks = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

export function useView(usualDays = DEFAULT_DAYS) {
  const [view, setView] = useState(() => {
    const query = new URLSearchParams(location.search);
    const asked = Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ""]));
    return asked.from || asked.to ? asked : { ...asked, ...lastDays(usualDays) };
  });
  function change(changes) {
    const next = { ...view, ...changes };
    history.replaceState(null, "", forOpenRecord(`?${new URLSearchParams(withoutBlanks(next))}`));
    setView(next);
  }
  return [view, change];
}
