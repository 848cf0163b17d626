import { gettext } from "../i18n.js";
import { toast } from "./toast.js";

// navigator.clipboard is missing over plain HTTP, which is how a phone reaches a server at home.
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  if (!copied) throw new Error("The browser refused to copy.");
}

export async function copy(text) {
  try {
    await (navigator.clipboard ? navigator.clipboard.writeText(text) : copyBySelecting(text));
    toast(gettext("Copied"));
  } catch {
    toast(gettext("This browser does not allow copying here. Select the text and copy it yourself."));
  }
}
