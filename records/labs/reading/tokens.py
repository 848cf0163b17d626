"""Splits the cells of one line into names, values, units, ranges and flags, by their shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from records.labs.reading.values import BOUND, NUMBER, TO
from records.labs.reading.words import WORDS, any_of, compiled


class Kind(StrEnum):
    NAME = "name"
    NUMBER = "number"
    # These three can each be a result or a range: <0.5, 0-2, negative.
    BOUND = "bound"
    INTERVAL = "interval"
    WORD = "word"
    RANGE = "range"
    UNIT = "unit"
    FLAG = "flag"
    FILLER = "filler"


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str


_UNITS = WORDS["units"]
_UNIT = any_of([*reversed(_UNITS["alone"]), f"{any_of(_UNITS['amount'])} ?/ ?{any_of(_UNITS['per'])}(?: ?feu)?"])
_FLAG = any_of(pattern for patterns in WORDS["flags"].values() for pattern in patterns)
_SIGNS = r"(?:[1-4]\+|\+-|\+/-|±|\+{1,4}|-)"
_WORD = any_of(pattern for patterns in WORDS["results"].values() for pattern in patterns)
_FILLER = any_of(WORDS["fillers"])
_END = rf"(?=$|[\s,;。、)\]↑↓▲▼*!]|[(\[](?:[\d<>≤≥↑↓]|{_FILLER}|{_FLAG}[)\]]))"
_NUMBER_END = rf"(?![.,]\d)(?:{_END}|(?=(?:{_UNIT}|{_FLAG}){_END}))"
# Some laboratories put the number of a footnote between a name and its result: "Glucose 01 112".
_FOOTNOTE = rf"(?<=[a-z\d)] )0[1-9](?= [<>]?{NUMBER}(?!{TO}\d){_NUMBER_END})"
# With one mark throughout, or the range 0-0.55 would be a date.
_DATE = any_of(rf"\d{{1,4}}{mark}\d\d?{mark}\d{{2,4}}(?![\d.])" for mark in ("-", "/", r"\."))
_SHAPES = {
    Kind.FILLER: rf"{_FILLER}(?::|(?![a-z]))|{_FOOTNOTE}|{_DATE}",
    Kind.UNIT: rf"{_UNIT}{_END}",
    Kind.INTERVAL: rf"-?{NUMBER}{TO}[-+]?{NUMBER}{_NUMBER_END}",
    Kind.BOUND: rf"(?:{BOUND}|<?1:\d+){_NUMBER_END}",
    Kind.WORD: rf"(?:{_WORD}(?: ?\({_SIGNS}\)|{_SIGNS})?|{_SIGNS}){_END}",
    Kind.NUMBER: rf"[-+]?{NUMBER}{_NUMBER_END}",
    Kind.FLAG: rf"[↑↓▲▼]+|{_FLAG}{_END}|[hl](?=\d+\.)",
}
_DATUM = re.compile("|".join(f"[(\\[]?(?P<{kind}>{shape})[)\\]]?" for kind, shape in _SHAPES.items()), re.IGNORECASE)
# A Chinese name can run straight into its value, as in 血糖5.6.
_NAME = re.compile(
    rf"(?:ca|糖类?抗原|cyfra|(?:cancer|carbohydrate) antigen) ?-?(?:125|1[59]-?[39]|72-?4|242|21-1|50)(?![\d.])\)?"
    r"|per 1\.73(?: ?m\^?2)?"
    rf"|[^\s:]+?(?:(?<=[一-鿿)])(?=[<>]?{NUMBER}{_NUMBER_END}|[阴阳]性)|(?=[\s:]|$))",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"(?:[\s,;:。、=]|\.{2,}|-{2,}|[—–_…]+(?!\d))*")
_WORDY_RANGE = compiled([rf"{any_of(WORDS['range_starts'] + WORDS['phases'])}[\s:]*[<>≤≥\d].*"])
_RESULTS = (Kind.NUMBER, Kind.WORD)


def tokens_of(cells: Sequence[str]) -> list[Token]:
    scanned = [_scan(cell) for cell in cells]
    tokens = []
    for index, (cell, own) in enumerate(zip(cells, scanned, strict=True)):
        following = [token for later in scanned[index + 1 : index + 7] for token in later[:1]]
        if _WORDY_RANGE.fullmatch(cell):
            tokens.append(Token(Kind.RANGE, cell))
        elif _is_all_name(own, following):
            tokens.append(Token(Kind.NAME, cell))
        else:
            tokens += own
    return tokens


def _is_all_name(own: list[Token], following: list[Token]) -> bool:
    """A cell such as "Complement C 3" or "Neutrophils %" is one name if the result stands in a later cell."""
    kinds = [token.kind for token in own]
    if Kind.NAME not in kinds[:2] or Kind.NUMBER in kinds[:1] or any(_is_surely_data(token) for token in own):
        return False
    return any(token.kind in _RESULTS for token in following)


def _is_surely_data(token: Token) -> bool:
    return token.kind in (Kind.NUMBER, Kind.INTERVAL) and "." in token.text


def _scan(cell: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while (gap := _BETWEEN.match(cell, at)) and (at := gap.end()) < len(cell):
        if found := _DATUM.match(cell, at):
            kind = Kind(str(found.lastgroup))
            tokens.append(Token(kind, found[kind]))
        else:
            found = _NAME.match(cell, at)
            assert found is not None
            tokens.append(Token(Kind.NAME, found[0]))
        at = found.end()
    return _with_whole_names(tokens)


def _with_whole_names(tokens: list[Token]) -> list[Token]:
    """Joins a name's words, among them those that only look like data: "High density", "Vitamin A", "Urine - pH"."""
    joined: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        in_name = bool(joined) and joined[-1].kind == Kind.NAME
        before_name = after is not None and after.kind == Kind.NAME
        is_name = token.kind == Kind.NAME
        if token.kind in (Kind.FLAG, Kind.WORD) and token.text.isascii():
            opens = not joined and before_name and token.text.isalpha()
            is_name = opens or (in_name and (token.text in ("A", "a") or (before_name and token.text == "-")))
        elif token.text.lower() in ("ratio", "index"):
            is_name = in_name
        elif token.kind == Kind.NUMBER:
            # A last word may be a unit that we do not know, unless a name was wrapped after "Glucose 2 Hour".
            runs_on = after is not None and (after is not tokens[-1] or after.text.lower() in ("hour", "hr"))
            is_name = in_name and before_name and token.text.isdigit() and runs_on
        if is_name and in_name:
            joined[-1] = Token(Kind.NAME, f"{joined[-1].text} {token.text}")
        elif token.kind != Kind.FILLER:
            joined.append(Token(Kind.NAME, token.text) if is_name else token)
    return joined
