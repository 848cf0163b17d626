"""Stretches of text with a meaning, and the small grammars that read them.

A reader, such as `number_at`, takes folded text and a position, and gives the span that starts there or None.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")
Given = TypeVar("Given")

_GROUP_NAME = re.compile(r"\(\?P<\w+>")
_PIECE = re.compile(r"[a-z]+|\d+|\S")


@dataclass(frozen=True)
class Span(Generic[T]):
    start: int
    end: int
    value: T


def find_all(reader: Callable[[str, int], Span[T] | None], text: str) -> Iterator[Span[T]]:
    """What a reader finds from left to right, never starting inside an English word or a run of digits."""
    position = 0
    while piece := _PIECE.search(text, position):
        span = reader(text, piece.start())
        position = span.end if span else piece.end()
        if span:
            yield span


class Grammar(Generic[Given, T]):
    """Patterns, each with a function that gives its meaning or None. The longest match with a meaning wins."""

    def __init__(self) -> None:
        self._rules: list[tuple[str, Callable[[re.Match[str], Given], T | None]]] = []

    def rule(
        self, *patterns: str
    ) -> Callable[[Callable[[re.Match[str], Given], T | None]], Callable[[re.Match[str], Given], T | None]]:
        def register(meaning: Callable[[re.Match[str], Given], T | None]) -> Callable[[re.Match[str], Given], T | None]:
            self._rules += [(pattern, meaning) for pattern in patterns]
            return meaning

        return register

    def read(self, text: str, position: int, given: Given) -> Span[T] | None:
        if not self._any_rule.match(text, position):
            return None
        best: Span[T] | None = None
        for pattern, meaning in self._compiled:
            match = pattern.match(text, position)
            if match and (best is None or match.end() > best.end) and (value := meaning(match, given)) is not None:
                best = Span(position, match.end(), value)
        return best

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Callable[[re.Match[str], Given], T | None]]]:
        return [(re.compile(pattern), meaning) for pattern, meaning in self._rules]

    @cached_property
    def _any_rule(self) -> re.Pattern[str]:
        # Nearly every position starts no rule at all, which one match can tell.
        return re.compile("|".join(_GROUP_NAME.sub("(?:", pattern) for pattern, _ in self._rules))
