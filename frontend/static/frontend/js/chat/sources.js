import { gettext } from "../i18n.js";
import { Icon } from "../ui/elements.js";
import { html } from "../ui/preact.js";

/** Those that the reply cites, or else all that it was given. Below them stands each query that left this site. */
export function Sources({ turn: { reply, sources = [], searches = [] } }) {
  const cited = sources.filter(({ number }) => reply.includes(`[${number}]`));
  const list = html`<ol class="sources" aria-label=${gettext("Sources")}>
    ${(cited.length ? cited : sources).map((source) => html`<li><${Source} ...${source} /></li>`)}
  </ol>`;
  const label = gettext("Sent to the search engine:");
  return html`${sources.length > 0 && list}
  ${searches.map((query) => html`<p class="reply-notice"><${Icon} name="search" /><span>${label} <q>${query}</q></span></p>`)}`;
}

function Source({ number, title, url, path, credit }) {
  return html`<a class="source" href=${path || url} target=${path ? null : "_blank"} rel="noopener noreferrer">
    <span class="source-number">[${number}]</span>
    <span class="grow"><span class="source-title">${title}</span><span class="row-detail">${credit}</span></span>
    <${Icon} name="chevron-right" />
  </a>`;
}
