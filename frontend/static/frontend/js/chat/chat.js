import { gettext } from "../i18n.js";
import { Dialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { companionUrl, threadUrl } from "./addresses.js";
import { Announcer } from "./announcer.js";
import { Composer } from "./composer.js";
import { Face, useFace } from "./face.js";
import { Greeting } from "./greeting.js";
import { useChanges, useOffline } from "./hooks.js";
import { Messages } from "./messages.js";
import { ModelBanner } from "./model-banner.js";
import { PrivateNote, StartPrivateChat } from "./privacy.js";
import { useFollowing } from "./scrolling.js";
import { Threads } from "./threads.js";

export function Chat({ conversation, talk, name, limit, isPrivate, modelsUrl }) {
  useChanges(talk); // It passes on the conversation's changes too.
  const [drawerOpen, setDrawerOpen] = useState(false);
  const offline = useOffline(conversation);
  const face = useFace({ conversation, talk, offline });
  const empty = conversation.loaded && conversation.entries.length === 0;
  const { scroller, away, toEnd, holdingPlace } = useFollowing(!empty);
  const older = useAction(() => holdingPlace(() => conversation.loadOlder()));

  const transcribing = talk.listener.phase === "transcribing";
  useEffect(() => void (transcribing && !empty && toEnd()), [transcribing]);

  function send(text) {
    talk.noteTyped();
    conversation.send(text);
    toEnd();
  }

  function startDraft(text) {
    const input = document.querySelector(".composer textarea");
    input.value = text;
    input.focus();
    input.dispatchEvent(new Event("input"));
  }

  const labels = {
    chats: gettext("Your chats"),
    latest: gettext("Go to the latest message"),
    older: gettext("Show earlier messages"),
  };
  return html`<div class="chat ${empty ? "is-empty" : ""}">
    <div class="chat-head">
      <${Button} kind="icon" icon="menu" label=${labels.chats} onClick=${() => setDrawerOpen(true)} />
      <${Face} ...${face} />
      <div class="chat-links">
        <${Button} kind="icon" icon="bot" label=${gettext("Open the companion")} href=${companionUrl(conversation.thread)} />
        <${Button} kind="icon" icon="square-pen" class="chat-new" label=${gettext("New chat")} href=${threadUrl()} />
      </div>
    </div>
    <div ref=${scroller} class="chat-scroll" role="region" aria-label=${gettext("Conversation")} tabindex="0">
      <div class="chat-column transcript">
        ${conversation.hasOlder && html`<${Button} class="transcript-older" label=${labels.older} onClick=${older.run} />`}
        <${Problem} text=${older.error?.message} />
        ${empty ? html`<${Greeting} name=${name} onPick=${send} onDraft=${startDraft} />` : html`<${Messages} conversation=${conversation} talk=${talk} />`}
        ${isPrivate ? html`<${PrivateNote} />` : empty && html`<${StartPrivateChat} />`}
      </div>
      ${away && html`<div class="chat-latest"><${Button} kind="icon" icon="arrow-down" label=${labels.latest} onClick=${toEnd} /></div>`}
    </div>
    <${ModelBanner} modelsUrl=${modelsUrl} open=${empty} />
    <${Composer} conversation=${conversation} talk=${talk} limit=${limit} offline=${offline} onSend=${send} />
    <${Announcer} conversation=${conversation} talk=${talk} />
    ${
      drawerOpen &&
      html`<${Dialog} class="drawer" title=${labels.chats} onClose=${() => setDrawerOpen(false)}>
      <${Threads} conversation=${conversation} />
    <//>`
    }
  </div>`;
}
