"""Asks the operator's SearXNG, or else the public engines behind `ddgs`."""

import json
import logging
import re
import time
from html import unescape
from typing import Any, TypedDict

import httpx2
from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.utils.html import strip_tags

from inference.guard import UrlRefusedError, parse_url
from inference.transport import client_for, watched_by
from knowledge.screening import screened
from knowledge.wordlists import read
from language.vocabulary import split_words

# Their messages hold the query.
for _name in ("ddgs", "primp"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)

TIMEOUT_S = 6
_MAX_BYTES = 2**20
_CANDIDATES, _KEPT = 20, 5
_LONGEST_TITLE, _LONGEST_SNIPPET, _LONGEST_URL = 120, 400, 500
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)


class Result(TypedDict):
    title: str
    url: str
    snippet: str


class EngineError(Exception):
    """No results. Engines that block a caller answer with none, so that too is a failure. Never holds the query."""


def fetch_results(query: str, *, language: str) -> list[Result]:
    if not settings.OUTBOUND:
        raise EngineError("Calls to outside services are off.")
    found = _from_searxng(query, language) if settings.SEARXNG_URL else _from_ddgs(query, language)
    results = {result["url"]: result for fields in found[:_CANDIDATES] if (result := _cleaned(*fields))}
    if not results:
        raise EngineError("The engine gave no results.")
    return sorted(results.values(), key=lambda result: not _is_an_authority(result["url"]))[:_KEPT]


def _from_searxng(query: str, language: str) -> list[tuple[Any, Any, Any]]:
    url, deadline, body = f"{settings.SEARXNG_URL}/search", time.monotonic() + TIMEOUT_S, b""
    params = {"q": query, "format": "json", "language": "zh-CN" if language == "zh" else "en", "safesearch": "1"}

    def give_up_when_due() -> None:
        if time.monotonic() > deadline or len(body) > _MAX_BYTES:
            raise EngineError("SearXNG was too slow, or sent too much.")

    try:
        with watched_by(give_up_when_due), client_for(url, trusted=True).stream("GET", url, params=params) as response:
            if response.status_code != httpx2.codes.OK:
                raise EngineError(f"SearXNG answered {response.status_code}. A 403 means search.formats lacks json.")
            for chunk in response.iter_bytes():
                body += chunk
        return [(one.get("title"), one.get("url"), one.get("content")) for one in json.loads(body)["results"]]
    except (httpx2.HTTPError, UrlRefusedError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise EngineError(f"SearXNG failed with {type(error).__name__}.") from None


def _from_ddgs(query: str, language: str) -> list[tuple[Any, Any, Any]]:
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException

    try:
        found = DDGS(timeout=TIMEOUT_S - 2).text(
            query, region="cn-zh" if language == "zh" else "us-en", backend="duckduckgo,brave,google,yahoo,mojeek"
        )
    except DDGSException as error:
        raise EngineError(f"ddgs failed with {type(error).__name__}.") from None
    return [(one.get("title"), one.get("href"), one.get("body")) for one in found]


def _cleaned(title: Any, url: Any, snippet: Any) -> Result | None:
    if not all(isinstance(field, str) for field in (title, url, snippet)) or len(url) > _LONGEST_URL:
        return None
    try:
        address = parse_url(url)
        text = screened(_plain(snippet, _LONGEST_SNIPPET))
        heading = screened(_plain(title, _LONGEST_TITLE)) or address.host
    except (UrlRefusedError, SuspiciousOperation):
        return None
    return Result(title=heading, url=str(address), snippet=text) if text else None


def _plain(html: str, length: int) -> str:
    # Cut first: stripping the tags of a long hostile text is slow, and Django refuses it.
    words = _ADDRESS.sub("", unescape(strip_tags(html[: 2 * length]))).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:length]


def _is_an_authority(url: str) -> bool:
    domains = split_words(read("web.toml")["authorities"])
    return f".{parse_url(url).host}".endswith(tuple(f".{domain}" for domain in domains))
