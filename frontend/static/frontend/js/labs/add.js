import { api, ApiError } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Button, Field, Problem } from "../ui/elements.js";
import { html, useRef, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

// The server has the same limit. Checking here spares a phone the upload.
const MAX_MB = 20;

async function submit(body) {
  location.hash = (await api.post("/labs/reports", body)).id;
}

export function AddReport() {
  const picker = useRef();
  const [pasting, setPasting] = useState(false);
  const upload = useAction(async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (!file) return;
    if (file.size > MAX_MB * 2 ** 20) {
      throw new ApiError(413, { detail: fill(gettext("A lab report can be up to %(size)s MB."), { size: MAX_MB }) });
    }
    const form = new FormData();
    form.append("file", file);
    await submit(form);
  });
  const label = upload.busy ? gettext("Sending the report…") : gettext("Add a photo or PDF");
  const dialog = html`<${FormDialog} title=${gettext("Paste text")} submitLabel=${gettext("Read it")} onSubmit=${submit} onClose=${() => setPasting(false)}>
    <${Field} as="textarea" name="text" rows="10" required label=${gettext("The report's text")} />
  <//>`;

  return html`<section class="card stack stack-tight">
    <div class="cluster lab-add">
      <${Button} kind="primary" icon="camera" label=${label} disabled=${upload.busy} onClick=${() => picker.current.click()} />
      <${Button} icon="clipboard-paste" label=${gettext("Paste text")} onClick=${() => setPasting(true)} />
    </div>
    <input ref=${picker} type="file" accept="application/pdf,image/jpeg,image/png,image/webp" hidden onChange=${upload.run} />
    <p class="small muted">${gettext("A lab report is read on this site and sent nowhere else. You check every row before it is saved.")}</p>
    <${Problem} text=${upload.error?.message} />
    ${pasting && dialog}
  </section>`;
}
