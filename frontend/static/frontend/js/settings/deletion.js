import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";

const place = document.getElementById("deletion");

async function deleteAccount({ password }) {
  await api.post("/account/delete", { password });
  // A message that could not be sent waits in the browser.
  sessionStorage.clear();
  location.replace(place.dataset.afterwards);
}

function Deletion() {
  const [asking, setAsking] = useState(false);
  const title = gettext("Delete my account");
  const dialog = html`<${FormDialog} title=${title} submitLabel=${gettext("Delete for good")} onSubmit=${deleteAccount} onClose=${() => setAsking(false)}>
    <p>${gettext("This cannot be undone. If you want a copy, download your data first.")}</p>
    <${Field} type="password" name="password" label=${gettext("Your password")} autocomplete="current-password" required />
  <//>`;
  return html`<${Button} icon="trash" label=${title} onClick=${() => setAsking(true)} />${asking && dialog}`;
}

render(html`<${Deletion} />`, place);
