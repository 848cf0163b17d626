"""Lets a model look up current matters. What comes back is quoted as data, and makes every write wait for a tap."""

from urllib.parse import urlsplit

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agent.context import TurnContext
from agent.sources import add_source, quoted_sources
from agent.tools.base import Arguments, Tool
from knowledge.library.entries import in_pieces
from knowledge.web.cache import search_web
from knowledge.web.choice import may_search_the_web
from knowledge.web.queries import anonymous

_RESULTS, _LOCAL_RESULTS = 5, 2
_LOCAL_TOKENS = 70


class Search(Arguments):
    query: str


def _search(context: TurnContext, arguments: Search) -> str:
    # One for each message, so that no page can order a second search that carries data, and no reply waits twice.
    if context.turn.searches:
        return "Only one search is allowed. Answer with what you have."
    query = anonymous(arguments.query, person=context.person, message=context.text)
    if not query or not may_search_the_web(context.user):
        context.search_notice = _("Web search was unavailable, so this may not be up to date.")
        return "Web search is unavailable."
    context.turn.searches = [query]
    found = search_web(query)
    if not found.fetched_at:
        context.search_notice = _("Web search was unavailable, so this may not be up to date.")
        return "Web search is unavailable."
    day = found.fetched_at.astimezone(context.person.zone).date()
    if found.is_stale:
        notice = _("Web search was unavailable, so I used results saved on %(date)s.")
        context.search_notice = notice % {"date": date_format(day)}
    is_local, lines = bool(context.endpoint and context.endpoint.is_local), []
    for result in found.results[: _LOCAL_RESULTS if is_local else _RESULTS]:
        site = urlsplit(result["url"]).hostname or ""
        number = add_source(context, title=result["title"], url=result["url"], credit=site)
        text = in_pieces(result["snippet"], tokens=_LOCAL_TOKENS)[0] if is_local else result["snippet"]
        lines.append(f"[{number}] {result['title']} ({site}): {text}")
    return f"Web results of {day}. {quoted_sources(lines)}"


WEB_SEARCH = Tool(
    name="web_search",
    description="For news and current matters only.",
    arguments=Search,
    activity=gettext_lazy("Searching the web"),
    run=_search,
)
