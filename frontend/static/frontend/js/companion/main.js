import { companionUrl, followInAddress } from "../chat/addresses.js";
import { Conversation } from "../chat/conversation.js";
import { html, render } from "../ui/preact.js";
import { Talk } from "../voice/talk.js";
import { Companion } from "./companion.js";
import { Notices } from "./notices.js";

const { user, thread, ...props } = JSON.parse(document.getElementById("companion-setup").textContent);
const conversation = new Conversation({ user, thread });
const talk = new Talk(conversation, { onSend: send, speaksAll: true });
const notices = new Notices({ onArrival: announce });

/** What is said while a check-in is on show answers it, in the thread that begins with its question. */
async function send(text) {
  // What is private must not stray into another thread, and triage looks back only within one.
  const answered = !props.isPrivate && !conversation.inEmergency && (await notices.takeCheckIn());
  if (answered) await conversation.open(answered);
  conversation.send(text);
}

function announce({ text }) {
  if (!conversation.inEmergency) talk.announce(text);
}

followInAddress(conversation, companionUrl);
talk.speaker.unlock();

const root = document.getElementById("companion");
render(html`<${Companion} ...${{ conversation, talk, notices, root, onSend: send, ...props }} />`, root);
