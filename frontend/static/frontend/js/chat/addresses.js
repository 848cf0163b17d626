export const threadUrl = (id) => `/chat/${id ?? "new"}`;
export const companionUrl = (id) => (id ? `/companion/${id}` : "/companion");

/** Keeps the thread on show in the address, so that a reload comes back to it. */
export function followInAddress(conversation, urlOf) {
  function show() {
    const url = urlOf(conversation.thread);
    if (location.pathname !== url) history.replaceState(null, "", url);
  }
  conversation.addEventListener("change", show);
  show();
}
