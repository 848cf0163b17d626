import { html, render } from "../ui/preact.js";
import { Talk } from "../voice/talk.js";
import { followInAddress, threadUrl } from "./addresses.js";
import { Chat } from "./chat.js";
import { Conversation } from "./conversation.js";
import { Threads } from "./threads.js";

const { user, thread, ...props } = JSON.parse(document.getElementById("chat-setup").textContent);
const conversation = new Conversation({ user, thread });
const talk = new Talk(conversation, { onSend: (text) => conversation.send(text) });

followInAddress(conversation, threadUrl);

render(html`<${Chat} conversation=${conversation} talk=${talk} ...${props} />`, document.getElementById("chat"));
render(html`<${Threads} conversation=${conversation} />`, document.getElementById("threads"));
