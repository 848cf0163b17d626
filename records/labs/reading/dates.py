"""The day on which the sample was taken."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from records.labs.reading.words import WORDS, compiled

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?:19|20)\d\d"
_SPELLINGS = [
    re.compile(rf"(?<![\d.]){pattern}", re.IGNORECASE)
    for pattern in (
        rf"(?P<year>{_YEAR}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[-/ ]?(?P<month>{_MONTH})[-/, ]*(?P<year>{_YEAR}|\d\d(?![\d:]))",
        rf"(?P<month>{_MONTH}) (?P<day>\d\d?)(?:st|nd|rd|th)?,? ?(?P<year>{_YEAR})",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>{_YEAR})",
        rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/](?P<year>{_YEAR}|\d\d(?!\d))",
    )
]
_WANTED = [compiled(words) for words in WORDS["dates"]["wanted"]]
_UNWANTED = compiled(WORDS["dates"]["unwanted"])
_LABEL_CHARS = 28


def sample_dates(text: str) -> list[date]:
    """One date, or none, or two if nothing in the report tells 03/04 from 04/03."""
    found = sorted((one for spelling in _SPELLINGS for one in spelling.finditer(text)), key=lambda one: one.start())
    unordered = [one for one in found if "first" in one.groupdict()]
    orders = [("first", "second")] * any(int(one["first"]) > 12 for one in unordered)
    orders += [("second", "first")] * any(int(one["second"]) > 12 for one in unordered)
    ranked, label_start = [], 0
    for one in found:
        label = text[max(label_start, one.start() - _LABEL_CHARS) : one.start()].rpartition("\n")[2]
        label_start = one.end()
        dates = sorted(set(_readings(one, orders or [("first", "second"), ("second", "first")])))
        if dates and not _UNWANTED.search(label):
            rank = next((rank for rank, words in enumerate(_WANTED) if words.search(label)), len(_WANTED))
            # With no label to go by, the latest is at least no birthday.
            ranked.append((rank, -dates[0].toordinal() if rank == len(_WANTED) else 0, one.start(), dates))
    return min(ranked)[-1] if ranked else []


def _readings(found: re.Match[str], orders: list[tuple[str, str]]) -> Iterator[date]:
    year = int(found["year"]) + (2000 if len(found["year"]) == 2 else 0)
    for day, month in orders if "first" in found.groupdict() else [("day", "month")]:
        number = int(found[month]) if found[month].isdigit() else _MONTHS.index(found[month][:3].lower()) + 1
        with suppress(ValueError):
            yield date(year, number, int(found[day]))
