import { gettext } from "../i18n.js";
import { toast } from "./toast.js";

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(gettext("Copied"));
  } catch {
    // Browsers offer the clipboard to HTTPS pages only.
    toast(gettext("This browser does not allow copying here. Select the text and copy it yourself."));
  }
}
