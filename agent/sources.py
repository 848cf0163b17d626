"""What a turn is given from the library and the web, numbered so that a reply can cite it."""

import re

from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.links import without_addresses
from agent.prompts import as_data
from archives.search.recall import Query
from archives.understanding.clauses import asks
from archives.understanding.requests import asks_what_is_remembered, looks_back
from knowledge.library.questions import holds, is_only_a_name
from knowledge.library.search import Hit, search_library
from knowledge.models import Topic
from language.script import fold

# The local model reads 17 tokens a second.
_PASSAGES, _LOCAL_PASSAGES = 3, 1
_CANDIDATES = 12
_CLOSE_TO_THE_BEST = 0.85
_MARKUP = re.compile(r"[\\`*_\[\]<>]")


def bring_passages(context: TurnContext) -> None:
    assert context.endpoint is not None
    is_local = context.endpoint.is_local
    lines = []
    for hit in _hits(context)[: _LOCAL_PASSAGES if is_local else _PASSAGES]:
        lines.append(f"[{_cite(context, hit.topic)}] {hit.topic.title}: {hit.text}")
    if lines:
        context.passages = quoted_sources(lines)


def answer_from_library(context: TurnContext) -> list[str]:
    """For basic mode: the best passage, and where it is from."""
    if not (hits := _hits(context)):
        return []
    topic, text = hits[0].topic, _MARKUP.sub(r"\\\g<0>", hits[0].text)
    answer = [f"{without_addresses(text)} [{_cite(context, topic)}]"]
    if topic.language != context.language:
        answer.insert(0, _("The library has this only in another language:"))
    context.turn.notice = _("This is general information, not a diagnosis.")
    return answer


def add_source(context: TurnContext, *, title: str, url: str, credit: str, path: str = "") -> int:
    """Its number. From here on the turn holds text that the user did not write."""
    sources = context.turn.sources
    sources.append({"number": len(sources) + 1, "title": title, "url": url, "credit": credit, "path": path})
    return len(sources)


def quoted_sources(lines: list[str]) -> str:
    return "Sources. If you use one, cite it like [1]:\n" + as_data("\n".join(lines))


def _cite(context: TurnContext, topic: Topic) -> int:
    path = "" if topic.url else topic.get_absolute_url()
    return add_source(context, title=topic.title, url=topic.link, credit=str(topic.get_kind_display()), path=path)


def _hits(context: TurnContext) -> list[Hit]:
    """Those close to the best, with the user's language first."""
    if not _is_a_general_question(context):
        return []
    # Memory embeds this very text, so the vector is made once.
    hits = search_library(Query.read(context.text, today=context.person.today()).text, limit=_CANDIDATES)
    close = [hit for hit in hits if hit.score >= _CLOSE_TO_THE_BEST * hits[0].score or _is_named(hit.topic, context)]
    return sorted(close, key=lambda hit: hit.topic.language != context.language)


def _is_named(topic: Topic, context: TurnContext) -> bool:
    """A card on the very subject is worth more than a fuller topic that the user cannot read."""
    words = fold(context.text)
    is_a_chinese_card = topic.kind == Topic.Kind.CARD and topic.language == "zh"
    return is_a_chinese_card and any(fold(name) in words for name in topic.other_names)


def _is_a_general_question(context: TurnContext) -> bool:
    text = context.text
    if context.partial_answers or context.receipts or context.turn.figures:
        return False
    if not (asks(text) or holds("requests", text) or is_only_a_name(text)):
        return False
    is_their_own = holds("own", text) and not holds("not_own", text)
    return not (is_their_own or looks_back(text) or asks_what_is_remembered(text))
