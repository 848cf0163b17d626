import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { Field } from "../ui/elements.js";
import { html } from "../ui/preact.js";
import { toast } from "../ui/toast.js";

export function ReportDialog({ turn, onClose }) {
  async function report({ note }) {
    await api.post(`/turns/${turn.id}/flag`, { note });
    toast(gettext("Thank you. Staff will review this reply."));
  }
  const explanation = gettext(
    "Staff will read this reply, a little of the chat around it and your note. They see a pseudonym in place of your account.",
  );
  return html`<${FormDialog} title=${gettext("Report this reply")} submitLabel=${gettext("Send report")} onSubmit=${report} onClose=${onClose}>
    <p>${explanation}</p>
    <${Field} as="textarea" name="note" rows="3" label=${gettext("What was wrong? (optional)")} />
  <//>`;
}
