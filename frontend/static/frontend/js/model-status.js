import { gettext } from "./i18n.js";
import { html, useEffect } from "./ui/preact.js";
import { useResource } from "./ui/requests.js";

const POLL_MS = 3_000;

const isPreparing = (status) => ["downloading", "building", "starting"].includes(status?.local.state);

/** Which model answers the user, kept fresh while the local one is being set up. */
export function useModelStatus() {
  const status = useResource("/model-status");
  const waiting = status.data?.source === "none" && isPreparing(status.data);
  useEffect(() => {
    const timer = waiting ? setInterval(status.reload, POLL_MS) : null;
    return () => clearInterval(timer);
  }, [waiting]);
  return status;
}

/** How far the local model has come, or why it will not. */
export function LocalModelProgress({ status }) {
  const { state, detail, progress } = status.local;
  if (status.source !== "none" || state === "off") return null;
  const amount = progress === null ? {} : { value: progress };
  return html`<p>${detail}</p>
    ${isPreparing(status) && html`<progress aria-label=${gettext("Setting up the local model")} ...${amount} />`}`;
}
