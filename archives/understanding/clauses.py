"""The parts of a message that state something, in the writer's own spelling."""

import re
from collections.abc import Iterator
from functools import cache

from archives.understanding.wordlists import read_list
from language.script import fold
from language.sentences import split_sentences

_BREAK = re.compile(r"[，；;]|,(?!\d)| (?:and|but|so) (?=(?:i|my)\b)", re.IGNORECASE)
_EDGES = " \t\r\n.。!！,，;；"
_LONGEST_TEXT = 4000


def stated_clauses(text: str) -> Iterator[list[str]]:
    """For each sentence, its clauses that neither ask nor suppose."""
    for sentence in split_sentences(text[:_LONGEST_TEXT]):
        stated = []
        for clause in filter(None, (piece.strip(_EDGES) for piece in _BREAK.split(sentence))):
            folded = fold(clause)
            if has("supposing", folded):
                break
            if not has("question", folded):
                stated.append(clause)
        if stated:
            yield stated


def asks(text: str) -> bool:
    return any(has("question", clause.strip()) for clause in _BREAK.split(fold(text[-_LONGEST_TEXT:])))


def only_asks(text: str) -> bool:
    return next(stated_clauses(text), None) is None


def passage_around(quote: str, text: str) -> str | None:
    """The whole clauses of `text` that hold `quote`, so that no "not" is cut off. None if it states no such thing."""
    if len(wanted := letters(quote)) < 2:
        return None
    for clauses in stated_clauses(text):
        runs = ((start, start + size) for size in range(1, 7) for start in range(len(clauses) - size + 1))
        spelled = [letters(clause) for clause in clauses]
        for start, end in runs:
            if wanted in "".join(spelled[start:end]):
                return joined(clauses[start:end], text)
    return None


def joined(clauses: list[str], text: str) -> str:
    """The stretch of `text` from the first of these clauses to the last."""
    start = end = text.index(clauses[0])
    for clause in clauses:
        end = text.index(clause, end) + len(clause)
    return text[start:end]


def has(name: str, folded: str) -> bool:
    return bool(words(name).search(folded))


@cache
def words(name: str) -> re.Pattern[str]:
    return re.compile(read_list("statements")["words"][name])


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
