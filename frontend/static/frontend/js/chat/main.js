import { html, render } from "../ui/preact.js";
import { Chat } from "./chat.js";
import { Conversation } from "./conversation.js";
import { Threads, threadUrl } from "./threads.js";

const { user, thread, ...props } = JSON.parse(document.getElementById("chat-setup").textContent);
const conversation = new Conversation({ user, thread });

// The address always names the thread on show, so that a reload comes back to it.
function showAddress() {
  const url = threadUrl(conversation.thread);
  if (location.pathname !== url) history.replaceState(null, "", url);
}
conversation.addEventListener("change", showAddress);
showAddress();

render(html`<${Chat} conversation=${conversation} ...${props} />`, document.getElementById("chat"));
render(html`<${Threads} conversation=${conversation} />`, document.getElementById("threads"));
