import { gettext } from "../i18n.js";
import { copy } from "../ui/clipboard.js";
import { Button, Problem } from "../ui/elements.js";
import { Markdown } from "../ui/markdown.js";
import { html, useState } from "../ui/preact.js";
import { ATTACHMENTS } from "./attachments.js";
import { ReportDialog } from "./report.js";
import { SafetyCard } from "./safety.js";
import { isRunning } from "./transcript.js";
import { useTyping } from "./typing.js";

/** `latest` is true for the thread's last reply while nothing else is under way. */
export function Reply({ entry, latest, conversation, talk }) {
  const { turn, live } = entry;
  const safety = turn.mode === "safety";
  const length = useTyping(turn.reply, live && !safety && turn.status !== "stopped");
  const finished = !isRunning(entry) && length === Infinity;
  const askAgain = (type) => (latest && !entry.imported ? () => conversation.askAgain(type, turn) : null);
  const retry = safety ? null : askAgain("retry");
  const failure = turn.status === "failed" && turn.error?.detail;

  return html`<article class="reply" aria-busy=${!finished}>
    <span class="visually-hidden">${gettext("HealthMate said:")}</span>
    ${safety && html`<${SafetyCard} turn=${turn} live=${live} onContinue=${askAgain("continue")} />`}
    ${!safety && turn.reply && html`<${Markdown} class="reply-text" text=${turn.reply} length=${length} />`}
    ${isRunning(entry) && html`<${Activity} text=${entry.activity ?? (turn.reply ? "" : gettext("Thinking…"))} />`}
    ${turn.status === "stopped" && html`<p class="reply-notice">${gettext("You stopped this reply.")}</p>`}
    ${ATTACHMENTS.map((Attachment) => html`<${Attachment} turn=${turn} conversation=${conversation} />`)}
    <${Problem} text=${failure}>
      ${retry && html`<div><${Button} kind="primary" icon="rotate-ccw" label=${gettext("Retry")} onClick=${retry} /></div>`}
    <//>
    ${finished && !failure && html`<${Actions} entry=${entry} talk=${talk} onRetry=${retry} />`}
  </article>`;
}

function Activity({ text }) {
  return html`<p class="activity"><span class="activity-dots"><span /><span /><span /></span>${text}</p>`;
}

function Actions({ entry: { turn, imported }, talk, onRetry }) {
  const [reporting, setReporting] = useState(false);
  const action = (icon, label, onClick, rest) =>
    html`<${Button} kind="quiet" ...${{ icon, label, onClick, ...rest }} />`;
  const copyButton = action("copy", gettext("Copy"), () => copy(turn.reply));
  const listenButton = action("volume-2", gettext("Listen"), () => talk.readAloud(turn.reply));
  const retryButton = action("rotate-ccw", gettext("Retry"), onRetry);
  const reportButton = action("flag", gettext("Report"), () => setReporting(true), {
    "aria-label": gettext("Report this reply"),
  });
  return html`<div class="cluster reply-actions">
      ${turn.reply && [listenButton, copyButton]}${onRetry && retryButton}${turn.reply && !imported && reportButton}
    </div>
    ${reporting && html`<${ReportDialog} turn=${turn} onClose=${() => setReporting(false)} />`}`;
}
