"""Keeping the patient's name out of a report's rows, which are what a model may be given."""

import re
from collections.abc import Sequence
from dataclasses import replace

from records.labs.reading.layout import Line
from records.labs.reading.rows import Row
from records.labs.reading.words import IDENTITY, WORDS, any_of

_NAMED = re.compile(
    rf"{any_of(WORDS['before_a_name'])}\s*([一-鿿·]{{2,}}|[a-z][a-z'-]+(?:,? [a-z][a-z'-]+){{1,3}})", re.IGNORECASE
)


def without_patient(rows: list[Row], pages: Sequence[list[Line]]) -> list[Row]:
    """For a name that is labelled once, and printed again without its label beside a result."""
    lines = ("\t".join(cell.text for cell in line) for page in pages for line in page)
    names = {IDENTITY.split(found)[0] for line in lines for found in _NAMED.findall(line)}
    words = {word for name in names for word in re.findall(r"[^\s,]{2,}", name)}
    if not words:
        return rows
    # A Western name has to stand whole, in either order: Mrs White still has white blood cells.
    latin = any_of(re.escape(word) for word in words)
    chinese = (re.escape(word) for word in words if not word.isascii())
    printed = re.compile(any_of([rf"\b{latin}(?:,? {latin})+\b", *chinese]) + r"[\s,:]*", re.IGNORECASE)
    return [replace(row, name=name) for row in rows if (name := printed.sub("", row.name).strip())]
