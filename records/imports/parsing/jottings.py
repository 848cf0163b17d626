"""Readings jotted down in a phone's notes, rewritten as a sheet with one reading a row."""

import re
from collections.abc import Iterable, Iterator

from language.script import fold
from records.imports.parsing.headings import read_heading
from records.imports.parsing.moments import WEEKDAY, parse_clock, parse_moment
from records.imports.parsing.rows import Row, Sheet, lines_of
from records.imports.parsing.sources import Source
from records.subjects import PRESSURE

_HEADINGS = ["date", "time", "kind", "value"]
_LINES_TRIED, _LONGEST_LINE = 50, 300

_CELLS = re.compile(r'[\t;|]|,[\d",]')
_DATE = re.compile(r"(?:\d{4} ?[-/.年] ?)?\d\d? ?[-/.月] ?\d\d?(?:[-/.]\d{4}| ?[日号])?(?![\d./])")
_CLOCK = re.compile(r"(?:[早上下中晚凌傍][上晨午晚] ?)?\d\d?(?::\d\d(?: ?[ap]m)?|点(?:半|\d\d?分?)?| ?[ap]m)")
_READING = re.compile(r"(\D*?)[ :]*(\d+(?:\.\d+)?(?: ?/ ?\d+)*(?: ?(?:mmol/l|mg/dl|kg|lbs?|公斤|斤|°[cf]|%))?)")


def jotted_sheet(source: Source) -> Sheet | None:
    """None unless the first lines name a measure right before its number."""

    def rows() -> Iterator[Row]:
        with source.text() as text:
            yield from _rows(lines_of(text))

    opening = [line[:_LONGEST_LINE] for line in source.opening.splitlines()[:_LINES_TRIED]]
    # In a table, a note such as "pulse 72" may follow the numbers.
    is_table = any(_CELLS.search(line) or _is_headings(line) for line in opening)
    has_names = not is_table and any(row[2] != PRESSURE and read_heading(row[2]).metric for row in _rows(opening))
    return Sheet(source.name, rows) if has_names else None


def _rows(lines: Iterable[str]) -> Iterator[Row]:
    """A date holds for the lines below it. A line that is neither dated nor a reading may be a title with the year."""
    day = ""
    for line in lines:
        text = WEEKDAY.sub(" ", fold(line[:_LONGEST_LINE])).strip()
        if (dated := _DATE.match(text)) and _is_a_date(dated[0]):
            if not day:
                yield list(_HEADINGS)
            day, text = dated[0], text[dated.end() :]
        if not day:
            yield [line.strip(), "", "", ""]
            continue
        clock = found[0] if (found := _CLOCK.search(text)) else ""
        for words, value in _READING.findall(text.replace(clock, " ", 1)):
            name = words.strip(" ,;。、")
            if parse_clock(name):
                name, clock = "", clock or name
            yield [day, clock, name or (PRESSURE if "/" in value else value), value]


def _is_headings(line: str) -> bool:
    return not re.search(r"\d", line) and any(read_heading(word).meaning == "date" for word in line.split()[:2])


def _is_a_date(text: str) -> bool:
    """Without a year, 36.5 and 98/64 are not."""
    return any(map(parse_moment, (text, f"2000年{text}", f"2000/{text}", f"{text}/2000")))
