const MIN_MS = 3500;
const MS_PER_CHARACTER = 60;

/** Shows a passing message, and has a screen reader say it. */
export function toast(text) {
  const element = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  document.querySelector(".toasts").replaceChildren(element);
  setTimeout(() => element.remove(), MIN_MS + text.length * MS_PER_CHARACTER);
}
