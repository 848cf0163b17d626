import { formatNumber, gettext } from "../i18n.js";
import { Button, Icon, Problem } from "../ui/elements.js";
import { html, useLayoutEffect, useRef } from "../ui/preact.js";
import { useWakeLock } from "./wake-lock.js";

export const isTalking = (talk) => talk.handsFree || talk.listener.phase !== "off";

export function TalkButtons({ talk }) {
  const labels = { handsFree: gettext("Talk hands-free"), talk: gettext("Tap to talk") };
  return html`<${Button} kind="icon" class="talk-hands-free" icon="audio-lines" label=${labels.handsFree} onClick=${() => talk.startHandsFree()} />
    <${Button} kind="icon" class="talk-start" icon="mic" label=${labels.talk} onClick=${() => talk.tap()} />`;
}

export function TalkNotes({ talk }) {
  const { listener, speaker, remark } = talk;
  const again = html`<div><${Button} icon="rotate-ccw" label=${gettext("Send it again")} onClick=${() => listener.sendAgain()} /></div>`;
  const close = html`<${Button} kind="icon" icon="x" label=${gettext("Close")} onClick=${() => (listener.problem ? talk.end() : talk.hush())} />`;
  const problem = listener.problem ?? speaker.problem;
  return html`${problem && html`<div class="talk-problem"><${Problem} text=${problem}>${listener.unsent && again}<//>${close}</div>`}
    <div role="status">${remark && html`<p class="talk-remark">${remark}</p>`}</div>`;
}

function wordsFor({ listener, speaker, handsFree }) {
  const { phase, preparing } = listener;
  if (phase === "opening") return [gettext("One moment…"), gettext("Allow the microphone if you are asked")];
  if (phase === "listening") {
    return [gettext("Listening…"), handsFree ? gettext("I will answer when you pause") : gettext("Tap when you have finished")];
  }
  if (preparing) {
    const percent = preparing.progress === null ? "" : formatNumber(preparing.progress, { style: "percent" });
    return [`${gettext("Getting ready to listen")} ${percent}`, gettext("What you said is kept until then")];
  }
  if (phase === "transcribing") return [gettext("Writing that down…")];
  return [speaker.sounding ? gettext("Speaking…") : gettext("Thinking…"), gettext("Tap to interrupt")];
}

/** Stands in for the composer's box while the microphone is in use. Nearly all of it is one button. */
export function TalkBar({ talk }) {
  const { listener } = talk;
  const button = useRef();
  useWakeLock(true);
  useLayoutEffect(() => {
    const showLevel = ({ detail }) => button.current.style.setProperty("--level", detail.toFixed(2));
    listener.addEventListener("level", showLevel);
    button.current.focus();
    return () => listener.removeEventListener("level", showLevel);
  }, []);

  const [title, hint] = wordsFor(talk);
  const waiting = ["opening", "transcribing"].includes(listener.phase);
  const progress = listener.phase === "transcribing" ? listener.preparing?.progress : null;
  const endLabel = talk.handsFree ? gettext("End hands-free") : gettext("Cancel");
  const dots = html`<span class="activity-dots"><span /><span /><span /></span>`;
  const sendsOnTap = listener.phase === "listening" && !talk.handsFree;
  return html`<div class="talk-bar" data-phase=${listener.phase} onKeyDown=${({ key }) => key === "Escape" && talk.end()}>
    <${Button} kind="icon" icon="x" label=${endLabel} onClick=${() => talk.end()} />
    <button ref=${button} type="button" class="talk-main" aria-disabled=${waiting} onClick=${() => talk.tap()}>
      <span class="grow">
        <span class="row-title">${title}</span> <span class="row-detail">${hint}</span>
        ${progress > 0 && html`<progress value=${progress} />`}
      </span>
      <span class="talk-orb">${waiting ? dots : html`<${Icon} name=${sendsOnTap ? "arrow-up" : "mic"} />`}</span>
    </button>
  </div>`;
}
