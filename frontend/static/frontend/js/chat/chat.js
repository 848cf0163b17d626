import { gettext } from "../i18n.js";
import { Dialog } from "../ui/dialog.js";
import { Button, Problem } from "../ui/elements.js";
import { html, useState } from "../ui/preact.js";
import { useAction } from "../ui/requests.js";
import { Announcer } from "./announcer.js";
import { Composer } from "./composer.js";
import { Face } from "./face.js";
import { Greeting } from "./greeting.js";
import { useChanges, useLasting } from "./hooks.js";
import { Messages } from "./messages.js";
import { ModelBanner } from "./model-banner.js";
import { PrivateNote, StartPrivateChat } from "./privacy.js";
import { useFollowing } from "./scrolling.js";
import { Threads, threadUrl } from "./threads.js";

const OFFLINE_GRACE_MS = 2_000;

export function Chat({ conversation, name, limit, isPrivate, modelsUrl }) {
  useChanges(conversation);
  const [drawerOpen, setDrawerOpen] = useState(false);
  const offline = useLasting(conversation.offline, OFFLINE_GRACE_MS);
  const empty = conversation.loaded && conversation.entries.length === 0;
  const { scroller, away, toEnd, holdingPlace } = useFollowing(!empty);
  const older = useAction(() => holdingPlace(() => conversation.loadOlder()));

  function send(text) {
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
      <${Face} conversation=${conversation} offline=${offline} />
      <${Button} kind="icon" icon="square-pen" label=${gettext("New chat")} href=${threadUrl()} />
    </div>
    <div ref=${scroller} class="chat-scroll" role="region" aria-label=${gettext("Conversation")} tabindex="0">
      <div class="chat-column transcript">
        ${conversation.hasOlder && html`<${Button} class="transcript-older" label=${labels.older} onClick=${older.run} />`}
        <${Problem} text=${older.error?.message} />
        ${empty ? html`<${Greeting} name=${name} onPick=${send} onDraft=${startDraft} />` : html`<${Messages} conversation=${conversation} />`}
        ${isPrivate ? html`<${PrivateNote} />` : empty && html`<${StartPrivateChat} />`}
      </div>
      ${away && html`<div class="chat-latest"><${Button} kind="icon" icon="arrow-down" label=${labels.latest} onClick=${toEnd} /></div>`}
    </div>
    <${ModelBanner} modelsUrl=${modelsUrl} open=${empty} />
    <${Composer} conversation=${conversation} limit=${limit} offline=${offline} onSend=${send} />
    <${Announcer} conversation=${conversation} />
    ${
      drawerOpen &&
      html`<${Dialog} class="drawer" title=${labels.chats} onClose=${() => setDrawerOpen(false)}>
      <${Threads} conversation=${conversation} />
    <//>`
    }
  </div>`;
}
