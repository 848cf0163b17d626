import { gettext } from "../i18n.js";
import { Button, Problem } from "./elements.js";
import { html, useLayoutEffect, useRef } from "./preact.js";
import { useAction } from "./requests.js";

/** A modal dialog, open for as long as it is rendered. The browser traps focus and gives it back. */
export function Dialog({ title, onClose, class: extra = "", children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const closeOnBackdrop = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} class="dialog ${extra}" aria-label=${title} onCancel=${onClose} onClick=${closeOnBackdrop}>
    <div class="dialog-body">
      <div class="dialog-head">
        <h2>${title}</h2>
        <${Button} kind="icon" icon="x" label=${gettext("Close")} onClick=${onClose} />
      </div>
      ${children}
    </div>
  </dialog>`;
}

/** A dialog that hands its named fields to `onSubmit`, then closes, or stays and shows why that failed. */
export function FormDialog({ title, submitLabel, onSubmit, onClose, children }) {
  const submission = useAction(async (values) => {
    await onSubmit(values);
    onClose();
  });
  function submit(event) {
    event.preventDefault();
    submission.run(Object.fromEntries(new FormData(event.target)));
  }
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form class="stack" onSubmit=${submit}>
      ${children}
      <${Problem} text=${submission.error?.message} />
      <div class="cluster dialog-actions">
        <${Button} kind="quiet" label=${gettext("Cancel")} onClick=${onClose} />
        <${Button} kind="primary" type="submit" label=${submitLabel} disabled=${submission.busy} />
      </div>
    </form>
  <//>`;
}
