"""What a chat message has to do with lab tests."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from records.labs.reading.catalogue import catalogue
from records.labs.reading.tokens import Kind, tokens_of
from records.labs.reading.units import plain
from records.labs.reading.words import WORDS, compiled

_LISTS = tomllib.loads((Path(__file__).parent / "data" / "questions.toml").read_text(encoding="utf-8"))
_LABS, _OWN, _MEANING, _OUTSIDE, _FILLERS = (
    compiled(_LISTS[name]) for name in ("labs", "own", "meaning", "outside", "fillers")
)
_LABEL = compiled(WORDS["labels"])
_RANGE = re.compile(r"\d ?[-~–]+ ?\d|[<>≤≥] ?\d")
_VERDICT = compiled(["[阴阳]性", r"\b(?:negative|positive|reactive|not detected)\b"])


@dataclass(frozen=True)
class LabQuestion:
    # Keys of the catalogue. There are none if the message is about lab results as a whole.
    tests: tuple[str, ...]
    is_about_own: bool
    asks_meaning: bool
    only_flagged: bool
    # Nothing else is said.
    complete: bool


def read_lab_question(message: str, *, is_question: bool) -> LabQuestion | None:
    text = plain(message)
    names_labs = bool(_LABS.search(text))
    passed_over = [*_LISTS["also_readings"], *([] if is_question else _LISTS["also_taken"])]
    named = (key for found in _mentions().findall(text) for key in _tests_called(found))
    tests = tuple(dict.fromkeys(key for key in named if names_labs or key not in passed_over))
    if not (tests or names_labs):
        return None
    rest = _mentions().sub(" ", text)
    for words in (_LABS, _MEANING, _OUTSIDE, _OWN, _FILLERS):
        rest = words.sub(" ", rest)
    return LabQuestion(
        tests=tests,
        is_about_own=bool(_OWN.search(text)),
        asks_meaning=bool(_MEANING.search(text)),
        only_flagged=bool(_OUTSIDE.search(text)),
        complete=not re.search(r"\w", rest),
    )


def is_a_report(message: str) -> bool:
    """Results beside a name or an id number, or a table of them. A few figures in a sentence are not."""
    text = plain(message)
    is_labelled, lines = bool(_LABEL.search(text)), text.count("\n") + 1
    if not (is_labelled or lines >= 3 or len(_RANGE.findall(text)) >= 3):
        return False
    kinds = Counter(token.kind for token in tokens_of([" ".join(text.split())]))
    ranges, units = kinds[Kind.INTERVAL] + kinds[Kind.BOUND], kinds[Kind.UNIT]
    tests = len(set(_mentions().findall(text)))
    if is_labelled:
        has_results = units or ranges or kinds[Kind.WORD] or kinds[Kind.NUMBER]
        return bool(_VERDICT.search(text) or (has_results and (tests or _LABS.search(text) or (ranges and units))))
    return (ranges >= 2 and tests >= 2) or (lines >= 3 and units >= 3 and (ranges >= 3 or (tests >= 3 and lines >= 5)))


@cache
def _spellings() -> dict[str, list[str]]:
    """Patterns and the tests that they mean. An abbreviation that could be a word, such as GOT, keeps its capitals."""
    spellings: dict[str, list[str]] = {}
    for test in catalogue().values():
        for name in (*test.names, *test.abbreviations):
            pattern = re.escape(name).replace(r"\ ", " ?").replace(r"\-", "[- ]?").replace("emoglobin", "a?emoglobin")
            if name in test.abbreviations and (len(name) == 2 or re.search("[AEIOU]", name)) and name.isalpha():
                pattern = f"(?-i:{pattern})"
            if len(name) > 2 or (len(name) == 2 and not name.istitle()):
                spellings.setdefault(pattern, []).append(test.key)
    longest_first = dict(sorted(spellings.items(), key=lambda item: -len(item[0])))
    return longest_first | dict(_LISTS["panels"])


@cache
def _mentions() -> re.Pattern[str]:
    latin = "|".join(pattern for pattern in _spellings() if pattern.isascii())
    others = "|".join(pattern for pattern in _spellings() if not pattern.isascii())
    return re.compile(rf"(?<![a-z])(?:{latin})(?![a-z])|{others}", re.IGNORECASE)


def _tests_called(mention: str) -> list[str]:
    return next(keys for pattern, keys in _spellings().items() if re.fullmatch(pattern, mention, re.IGNORECASE))
