"""Cutting a message into typed spans: known words, numbers, durations, times, and whatever is left."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from language.dictation import as_meant
from language.durations import duration_at
from language.moments import Moment
from language.numbers import number_at
from language.periods import Period
from language.script import HAN, fold
from records.understanding.lexicon import Lexicon, Roles
from records.understanding.spelling import respelt
from records.units import Unit

_PIECE = re.compile(r"[a-z]+|\d+|[^ ]")
_SPACES = re.compile(r"[^\S\n]+")
# Folding would make this comma look like the one in 12,000 or 36,5.
_CHINESE_COMMA = re.compile(r"，(?!\d{3} ?步)")
# A word with no role but these is still not understood.
_SAY_LITTLE = {"plain", "surname", "food", "medicine", "opens_a_condition", "ends_a_condition", "happening", "wants"}


@dataclass(frozen=True, kw_only=True)
class Quantity:
    value: Decimal
    unit: Unit | None = None
    below: Decimal | None = None  # After the slash: a diastolic pressure, or the top of a scale.
    counts: Roles = field(default_factory=dict)  # The roles of a word after it that is no unit of ours.
    word: str = ""  # That word.
    vague: bool = False

    @property
    def is_bare(self) -> bool:
        return self.unit is None and self.below is None and not self.counts


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    text: str
    start: int
    end: int
    roles: Roles  # Empty for a word that is not known.
    quantity: Quantity | None = None
    moment: Moment | None = None
    period: Period | None = None
    weekdays: frozenset[int] | None = None

    def has(self, *roles: str) -> bool:
        return not self.roles.keys().isdisjoint(roles)

    @property
    def is_unknown(self) -> bool:
        return self.roles.keys() <= _SAY_LITTLE


NOTHING = Token("", 0, 0, {"edge": ""})
TimeReader = Callable[[str, int], Token | None]


def token_at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def any_has(tokens: Sequence[Token], *roles: str) -> bool:
    return any(token.has(*roles) for token in tokens)


def prepare(text: str) -> str:
    folded = fold(_CHINESE_COMMA.sub(";", text.strip()))
    return as_meant(_SPACES.sub(" ", respelt(folded)), about="readings")


def tokenise(text: str, lexicon: Lexicon, time_at: TimeReader) -> list[Token]:
    """At each place the longest reading wins: on a tie a number, then a word, a time and a duration."""
    tokens: list[Token] = []
    position = 0
    while piece := _PIECE.search(text, position):
        start = piece.start()
        token = max(_readings_at(text, start, lexicon, time_at), key=lambda token: token.end, default=None)
        token = token or Token(piece[0], start, piece.end(), {} if piece[0].isalnum() else {"filler": ""})
        last = token_at(tokens, len(tokens) - 1)
        if not token.roles and not last.roles and last.end == start and HAN.match(token.text) and len(last.text) < 20:
            tokens[-1] = replace(last, text=last.text + token.text, end=token.end)
        else:
            tokens.append(token)
        position = token.end
    return tokens


def _readings_at(text: str, start: int, lexicon: Lexicon, time_at: TimeReader) -> Iterator[Token]:
    number = number_at(text, start)
    word = lexicon.pattern.match(text, start)
    # "One" and 半 are listed as words too, but a number is what they mostly are.
    if number:
        roles = lexicon.roles[word[0]] if word and word.end() == number.end else {}
        yield Token(text[start : number.end], start, number.end, {**roles, "number": ""}, Quantity(value=number.value))
    if word:
        yield Token(word[0], start, word.end(), lexicon.roles[word[0]])
    if time := time_at(text, start):
        yield time
    if duration := duration_at(text, start):
        quantity = Quantity(value=duration.value, unit=Unit.MINUTE)
        yield Token(text[start : duration.end], start, duration.end, {"quantity": ""}, quantity)
