import { ApiError, apiUrl } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useRef, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

const MAX_BYTES = 4 * 2 ** 30;

/** By XMLHttpRequest, since fetch cannot tell how much has been sent. It has no time limit. */
function send(file, onProgress) {
  return new Promise((resolve, reject) => {
    const [request, form] = [new XMLHttpRequest(), new FormData()];
    const fail = (detail) => reject(new ApiError(request.status, request.response ?? { detail }));
    // Otherwise the browser would send it all before it showed the refusal.
    if (file.size > MAX_BYTES) return fail(gettext("A file can hold up to 4 GB. Please upload it as a zip."));
    form.append("file", file);
    request.open("POST", apiUrl("/imports"));
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1]);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () =>
      request.status === 202 ? resolve() : fail(gettext("The file did not arrive. Check your connection and try again."));
    request.send(form);
  });
}

export function UploadBox({ onUploaded }) {
  const picker = useRef();
  const [sending, setSending] = useState({ name: "", share: 0 });
  const [isOver, setIsOver] = useState(false);
  const upload = useAction(async (files) => {
    for (const file of files) {
      setSending({ name: file.name, share: 0 });
      await send(file, (share) => setSending({ name: file.name, share }));
      await onUploaded();
    }
  });
  function choose({ target }) {
    upload.run([...target.files]);
    target.value = "";
  }
  function drag(event) {
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") upload.run([...event.dataTransfer.files]);
  }

  const status = fill(gettext("Sending %(name)s. Please keep this page open."), sending);
  const progress = html`<p class="import" role="status">${status}</p>
    <progress value=${sending.share} aria-label=${status} />`;
  const button = html`<${Button} kind="primary" icon="upload" label=${gettext("Choose a file")} onClick=${() => picker.current.click()} />`;
  return html`<section class="drop-box stack" data-over=${isOver} onDragOver=${drag} onDragLeave=${drag} onDrop=${drag}>
      <h2>${gettext("Bring in your readings")}</h2>
      <p class="muted">${gettext("An export from a health app or a device, or your own sheet. Nothing is counted twice, and you can undo it.")}</p>
      <input ref=${picker} type="file" multiple hidden onChange=${choose} />
      ${upload.busy ? progress : button}
    </section>
    <${Problem} text=${upload.error?.message} />`;
}
