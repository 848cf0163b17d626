import { gettext } from "../i18n.js";
import { thisDevice } from "../push.js";
import { Button, Note, Problem } from "../ui/elements.js";
import { html, render, useState } from "../ui/preact.js";
import { useResource } from "../ui/requests.js";
import { AddChannel } from "./add-channel.js";
import { CalendarFeed } from "./calendar-feed.js";
import { Channel } from "./channel.js";
import { TurnOnPush } from "./turn-on-push.js";

function Notifications() {
  const channels = useResource("/channels");
  const kinds = useResource("/channels/kinds");
  const push = useResource("/push/subscription");
  const [adding, setAdding] = useState(false);
  const problem = html`<${Problem} text=${(channels.error ?? kinds.error ?? push.error)?.message} />`;
  if (!channels.data || !kinds.data || !push.data) return problem;

  const here = channels.data.results.find(({ id }) => id === thisDevice()?.id);
  const others = channels.data.results.filter((channel) => channel !== here);
  const card = (channel) => html`<${Channel} key=${channel.id} channel=${channel} isHere=${channel === here} onChange=${channels.reload} />`;
  const outboundOff = gettext("This site is set not to contact outside services, so it sends nothing to phones or other apps unless its administrator allows it. Your inbox on Today still works.");
  const canAdd = kinds.data.results.some(({ available }) => available);

  return html`${problem} ${!kinds.data.outbound && html`<${Note}>${outboundOff}<//>`}
    <section class="stack stack-tight">
      <h2 class="section-title">${gettext("On this device")}</h2>
      ${here ? card(here) : html`<${TurnOnPush} available=${push.data.available} onChange=${channels.reload} />`}
    </section>
    <section class="stack stack-tight">
      <h2 class="section-title">${gettext("Other ways to reach you")}</h2>
      ${others.map(card)}
      <div class="card stack">
        <p>${gettext("WeChat, email, a family group and more. In mainland China, WeChat is the surest way to reach an Android phone.")}</p>
        <div><${Button} icon="plus" label=${gettext("Add a way")} disabled=${!canAdd} onClick=${() => setAdding(true)} /></div>
      </div>
    </section>
    <${CalendarFeed} />
    ${adding && html`<${AddChannel} kinds=${kinds.data.results} onAdded=${channels.reload} onClose=${() => setAdding(false)} />`}`;
}

render(html`<${Notifications} />`, document.getElementById("notifications"));
