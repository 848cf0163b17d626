import { threadUrl } from "../chat/addresses.js";
import { Announcer } from "../chat/announcer.js";
import { Composer } from "../chat/composer.js";
import { Face, useFace } from "../chat/face.js";
import { useChanges, useLasting, useOffline } from "../chat/hooks.js";
import { gettext } from "../i18n.js";
import { Button, Icon } from "../ui/elements.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { toast } from "../ui/toast.js";
import { useWakeLock } from "../voice/wake-lock.js";
import { Bubble } from "./bubble.js";
import { floatOnTop, isPopUp, openPopUp } from "./small-window.js";

const UNLOCKS_WITHIN_MS = 1_000;
const hasWindows = matchMedia("(hover: hover)").matches;

export function Companion({ conversation, talk, notices, root, onSend, name, limit, isPrivate, settingsUrl }) {
  useChanges(talk); // It passes on the conversation's changes too.
  useChanges(notices);
  useWakeLock(true);
  const [touches, setTouches] = useState(0);
  const offline = useOffline(conversation);
  const face = useFace({ conversation, talk, offline, wokenBy: `${touches} ${notices.shown[0]?.id}` });
  const silenced = useLasting(talk.speaker.locked, UNLOCKS_WITHIN_MS);

  function wake() {
    talk.speaker.unlock();
    setTouches(touches + 1);
  }

  function tapFace(event) {
    if (face.state !== "asleep" && !talk.speaker.busy) return;
    event.preventDefault();
    talk.hush();
  }

  function send(text) {
    talk.noteTyped();
    onSend(text);
  }

  const faceLabel = talk.speaker.busy ? gettext("Tap to interrupt") : gettext("Settings");
  const privateMark = html`<span class="badge"><${Icon} name="lock" />${gettext("Private")}</span>`;
  return html`<div class="companion" data-state=${face.state} onClick=${wake} onKeyDown=${wake}>
    <${Corners} ...${{ conversation, root }}>
      ${silenced && html`<${Button} icon="volume-2" label=${gettext("Turn on sound")} />`}
      ${!silenced && isPrivate && privateMark}
    <//>
    <a class="companion-face" href=${settingsUrl} target=${isPopUp ? "_blank" : null} aria-label=${faceLabel} title=${faceLabel} onClick=${tapFace}>
      <${Face} ...${face} />
    </a>
    <${Bubble} ...${{ conversation, talk, notices, name }} />
    <${Composer} ...${{ conversation, talk, limit, offline }} onSend=${send} />
    <${Announcer} ...${{ conversation, talk }} />
  </div>`;
}

function Corners({ conversation, root, children }) {
  const [floating, setFloating] = useState(false);
  const [fullScreen, setFullScreen] = useState(false);
  useEffect(() => document.addEventListener("fullscreenchange", () => setFullScreen(Boolean(document.fullscreenElement))), []);

  async function shrink() {
    const small = window.documentPictureInPicture && (await floatOnTop(root, () => setFloating(false)).catch(() => null));
    if (small) {
      document.getElementById("companion-back").onclick = () => small.close();
      return setFloating(true);
    }
    // Two companions would say each reminder twice.
    if (openPopUp()) return location.assign(threadUrl(conversation.thread));
    toast(gettext("Your browser blocked the small window. Allow pop-ups for this site, and try again."));
  }

  if (floating || isPopUp) return html`<div class="companion-corners is-bare">${children}</div>`;
  const screen = fullScreen
    ? { icon: "minimize", label: gettext("Leave full screen"), onClick: () => document.exitFullscreen() }
    : { icon: "maximize", label: gettext("Full screen"), onClick: () => document.documentElement.requestFullscreen() };
  return html`<div class="companion-corners">
    <${Button} kind="icon" icon="chevron-left" label=${gettext("Back to the chat")} href=${threadUrl(conversation.thread)} />
    <div class="grow centered">${children}</div>
    ${hasWindows && html`<${Button} kind="icon" icon="picture-in-picture-2" label=${gettext("Small window")} onClick=${shrink} />`}
    ${document.fullscreenEnabled && html`<${Button} kind="icon" ...${screen} />`}
  </div>`;
}
