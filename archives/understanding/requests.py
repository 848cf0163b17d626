"""What people ask of memory itself: to remember, to forget, or to look back."""

import re
from functools import cache

from archives.understanding.wordlists import patterns_in, read_list

_LONGEST_REQUEST = 1000


def to_remember(text: str) -> str | None:
    """The words after "remember that", as they were typed."""
    return _what("remember", text)


def to_forget(text: str) -> str | None:
    """What is to be forgotten. Empty for "forget that", which means the last thing said."""
    return "" if _match("forget_last", text) else _what("forget", text)


def asks_what_is_remembered(text: str) -> bool:
    return bool(_match("overview", text))


def looks_back(text: str) -> bool:
    return bool(_match("looking_back", text))


def without_framing(folded: str) -> str:
    for pattern in _patterns("framing"):
        folded = pattern.sub(" ", folded)
    return folded


def _what(name: str, text: str) -> str | None:
    match = _match(name, text)
    return match["what"].strip() if match else None


def _match(name: str, text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_REQUEST:
        return None
    return next(filter(None, (pattern.search(text.strip()) for pattern in _patterns(name))), None)


@cache
def _patterns(name: str) -> list[re.Pattern[str]]:
    return patterns_in(read_list("requests")[name])
