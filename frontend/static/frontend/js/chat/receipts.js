import { gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { html, useRef } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";

const ICONS = { done: "check", waiting: "clock", undone: "undo-2" };

export function Receipts({ turn, conversation }) {
  const onSettle = (receipt, action) => conversation.settleReceipt(receipt, action);
  return turn.receipts.map((receipt) => html`<${Receipt} key=${receipt.id} ...${{ receipt, onSettle }} />`);
}

export function Receipt({ receipt, onSettle }) {
  const element = useRef();
  const settle = useAction(async (action) => {
    await onSettle(receipt, action);
    element.current.focus(); // The button that had the focus is gone.
  });
  const button = (action, kind, label) =>
    html`<${Button} kind=${kind} label=${label} onClick=${() => settle.run(action)} />`;
  const controls = {
    done: button("undo", "quiet", gettext("Undo")),
    waiting: [button("undo", "quiet", gettext("No, thanks")), button("confirm", "primary", gettext("Confirm"))],
    undone: html`<span class="receipt-state small">${gettext("Undone")}</span>`,
  };
  return html`<div ref=${element} class="receipt" role="group" aria-label=${receipt.text} tabindex="-1" data-state=${receipt.state}>
      <${Icon} name=${ICONS[receipt.state]} />
      <span class="receipt-text">${receipt.text}</span>
      <span class="cluster">${controls[receipt.state]}</span>
    </div>
    ${settle.error && html`<p class="field-error" role="alert">${settle.error.message}</p>`}`;
}
