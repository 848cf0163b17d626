"""A text's search tokens and topics as 32-bit numbers, which NumPy can match without parsing."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from archives.understanding.topics import topics_in
from language.search import search_tokens

Terms = NDArray[np.uint32]
TERM = np.dtype("<u4")

# A Chinese word comes as its pairs and again as its characters, and a lone character says little.
_LONE_CHARACTER_WEIGHT = 0.35


def packed_terms(text: str) -> bytes:
    return np.array([_number(token) for token in _tokens(text)], dtype=TERM).tobytes()


def weighted_terms(query: str, *, topics: bool = True) -> dict[int, float]:
    tokens = _tokens(query) if topics else search_tokens(query)
    return {_number(token): _LONE_CHARACTER_WEIGHT if len(token) == 1 else 1.0 for token in tokens}


def topic_terms(query: str) -> dict[int, float]:
    """Only of what is named exactly: a medicine, an illness, a symptom or a habit."""
    return {_number(f"#{topic}"): 1.0 for topic, sort in topics_in(query).items() if sort != "other"}


def shares_a_word(text: str, others: Iterable[str]) -> bool:
    """A word, a Chinese pair or a topic. A lone character is not enough."""
    words = {token for token in _tokens(text) if len(token) > 1}
    return any(words.intersection(_tokens(other)) for other in others)


def _tokens(text: str) -> list[str]:
    return [*search_tokens(text), *(f"#{topic}" for topic in topics_in(text))]


def _number(token: str) -> int:
    return crc32(token.encode())
