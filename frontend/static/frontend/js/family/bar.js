// Keeps a tab on the open record as it moves between pages, whoever drew the link.
import { forOpenRecord, otherPerson } from "../open-record.js";

const bar = document.querySelector(".record-bar");
const pages = bar?.dataset.pages.split(" ");

function keepToOpenRecord({ target }) {
  const link = target.closest?.("a[href]");
  // The switch and a notification say for themselves whom they are about.
  if (!link || link.closest(".record-bar, .arrivals") || link.getAttribute("href").startsWith("#")) return;
  if (link.origin === location.origin && pages.some((page) => link.pathname.startsWith(page))) link.href = forOpenRecord(link.href);
}

if (otherPerson) {
  for (const name of ["pointerdown", "focusin", "click"]) document.addEventListener(name, keepToOpenRecord, true);
  const whose = bar.querySelector("strong").textContent;
  document.title = `${whose} · ${document.title}`;
  document.documentElement.style.setProperty("--open-record", `"${CSS.escape(whose)}"`);
}

if (bar) {
  document.addEventListener("click", ({ target }) => bar.contains(target) || (bar.open = false));
  bar.addEventListener("keydown", ({ key }) => key === "Escape" && (bar.open = false));
}
