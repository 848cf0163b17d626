import { today } from "../calendar.js";
import { gettext } from "../i18n.js";
import { MealList } from "../records/lists.js";
import { html } from "../ui/preact.js";

export function TodaysMeals({ revision, onChange }) {
  const query = { from: today(), to: today() };
  return html`<${MealList} title=${gettext("Today's meals")} ...${{ query, revision, onChange }} />`;
}
