"""The rows of one table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from statistics import median

from records.labs.reading.catalogue import is_known_name, match_test
from records.labs.reading.layout import Box, Line, Table
from records.labs.reading.tokens import Kind, Token, tokens_of
from records.labs.reading.units import tidy_unit
from records.labs.reading.values import BOUND, flag_for, limits_of, with_points
from records.labs.reading.words import IDENTITY, REMARK, WORDS, compiled

_FLAGS = {flag: compiled(words) for flag, words in WORDS["flags"].items()}
_ORNAMENTS = re.compile(
    r"^(?:[\s*★☆△▲◆●•#※·]|\d{1,3}(?:[.、)]\s*|\s+|(?=[一-鿿]{2}))(?!羟|小时|oh|h(?:ou)?r?\b|hydroxy|\d))+"
    r"|(?:[\s*:.]| 0[1-9]\b)+$",
    re.I,
)
_STARS = re.compile("[*★☆※]")
_RATIO = re.compile(r"[^\W\d]/[^\W\d]|比值?$|\bratio\b", re.I)
_UNIT_IN_NAME = re.compile(r"(.+?) ?[(\[]([^()]+)[)\]]")
_RESULTS = (Kind.NUMBER, Kind.BOUND, Kind.WORD, Kind.INTERVAL)
_LONE_RANGES = ([Kind.INTERVAL], [Kind.BOUND])
_VALUE_OVER_RANGE = (([Kind.NUMBER], [Kind.INTERVAL]), ([Kind.NUMBER], [Kind.BOUND]), ([Kind.BOUND], [Kind.INTERVAL]))
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Row:
    name: str
    value: str
    unit: str = ""
    range: str = ""
    flag: str = ""


@dataclass
class _Entry:
    """What one line says of one test. With no data it may be a title, or part of a name that was wrapped."""

    place: Box
    names: list[str] = field(default_factory=list)
    data: list[Token] = field(default_factory=list)

    @property
    def name(self) -> str:
        return _ORNAMENTS.sub("", _STARS.sub("", " ".join(self.names)))

    @property
    def has_result(self) -> bool:
        return any(token.kind in _RESULTS for token in self.data)


def rows_of(table: Table, *, comma_is_decimal: bool) -> Iterator[Row]:
    entries = [entry for line in table.lines for entry in _entries(line, table)]
    _join_cards(entries)
    _join_ranges_below(entries)
    _join_wrapped_names(entries)
    range_first = table.has_before("range", "value") or _ranges_come_first(entries)
    for entry in entries:
        value, range_text = _value_and_range(entry.data, table, range_first=range_first)
        row = _row(entry, *(with_points(text, comma_is_decimal=comma_is_decimal) for text in (value, range_text)))
        if value and _is_a_result(row, in_table=bool(table.headings)):
            yield row


def _entries(line: Line, table: Table) -> list[_Entry]:
    if IDENTITY.search(" ".join(cell.text for cell in line)) or REMARK.match(line[0].text):
        return []
    cells = [cell for cell in line if _is_wanted(cell, line, table)]
    if not cells:
        return []
    tokens = tokens_of([cell.text for cell in cells])
    named = next((cell for cell in cells if table.role_of(cell, line) == "name"), cells[0])
    if len(line) == 1 and _RATIO.fullmatch(named.text):  # The end of a wrapped name, and no unit.
        return [_Entry(named, [named.text])]
    entries = [_Entry(named)]
    is_one_table = sum(heading.text == "value" for heading in table.headings) == 1 and len(line) > 1
    name_is_late = table.has_before("value", "name")
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        entry = entries[-1]
        if token.kind != Kind.NAME:
            is_row_number = token.text.isdigit() and len(token.text) <= 3 and after and after.kind == Kind.NAME
            if name_is_late or not is_row_number or (entry.names and not entry.has_result):
                entry.data.append(token)
        elif not entry.has_result or (name_is_late and not entry.names):
            entry.names.append(token.text)
        elif not is_one_table:
            entries.append(_Entry(named, [token.text]))
    return entries[:1] + [entry for entry in entries[1:] if entry.has_result]


def _is_wanted(cell: Box, line: Line, table: Table) -> bool:
    role = table.role_of(cell, line)
    if role == "unknown" and all(token.kind == Kind.NAME for token in tokens_of([cell.text])):
        # Words in a column of their own after the name, such as a method.
        return not any(table.role_of(one, line) == "name" for one in line[: line.index(cell)])
    if role != "code" or not any(heading.text == "name" for heading in table.headings):
        return role != "ignored"
    # A short name can lie nearer to the heading of the codes than to its own.
    is_below = any(one.text == "code" and one.left <= cell.right and cell.left <= one.right for one in table.headings)
    return not (is_below and re.fullmatch(r"[!-~]+", cell.text))


def _join_cards(entries: list[_Entry]) -> None:
    """A patient portal gives the name, the range, the value and the flag a line each."""
    filled = [entry for entry in entries if entry.names or entry.data]
    for index, card in enumerate(filled):
        if not card.names or card.data:
            continue
        below = list(takewhile(lambda one: not one.names, filled[index + 1 : index + 4]))
        figures = [_figures(one) for one in below]
        if figures[1:] in ([[Kind.NUMBER]], [[Kind.NUMBER], []]) and figures[0] in _LONE_RANGES:
            for line in below:
                card.data, line.data = card.data + line.data, []


def _figures(entry: _Entry) -> list[Kind]:
    return [token.kind for token in entry.data if token.kind in _RESULTS]


def _join_ranges_below(entries: list[_Entry]) -> None:
    """A line that holds only a range, such as "Reference range: <100", belongs to a result above that has none."""
    for above, below in pairwise(entries):
        if not below.names and (_figures(above), _figures(below)) in _VALUE_OVER_RANGE:
            above.data, below.data = above.data + below.data, []


def _join_wrapped_names(entries: list[_Entry]) -> None:
    steps = [below.place.y - above.place.y for above, below in pairwise(entries) if above.data and below.data]
    pitch = median(steps) if steps else None
    for index, part in enumerate(entries):
        if part.data or not part.names:
            continue
        above = next((one for one in reversed(entries[max(index - 2, 0) : index]) if one.has_result), None)
        below = next((one for one in entries[index + 1 : index + 2] if one.has_result), None)
        options = [
            (_fit(part, row, _joined(row, part) if row is above else _joined(part, row), pitch), row is above, row)
            for row in (above, below)
            if row
        ]
        fit, is_above, row = max(options, key=lambda option: option[:2], default=(0, False, part))
        if fit > 0:
            row.names = [_joined(row, part) if is_above else _joined(part, row)]


def _joined(first: _Entry, second: _Entry) -> str:
    start, end = " ".join(first.names), " ".join(second.names)
    return start + (" " if start[-1:].isascii() and end[:1].isascii() and not start.endswith("-") else "") + end


def _fit(part: _Entry, row: _Entry, name: str, pitch: float | None) -> float:
    """Above zero if the part belongs to the row's name: the two are closer than rows are, or read as one."""
    height = part.place.height
    distance = abs(part.place.y - row.place.y)
    if distance > (2.2 * height or 1):
        return 0
    nearness = 1 / (1 + distance)
    if not row.names or (is_known_name(name) and not is_known_name(row.name)):
        return 2 + nearness
    is_unfinished = part.name.count("(") != part.name.count(")") and name.count("(") == name.count(")")
    runs_on = part.place.y > row.place.y and bool(re.match(r"\(|[a-z]{3}", part.names[0]))
    is_close = bool(height) and distance < (0.9 * pitch if pitch else 1.3 * height)
    return nearness if (is_unfinished or runs_on or is_close) and len(name) <= _LONGEST_NAME else 0


def _row(entry: _Entry, value: str, range_text: str) -> Row:
    units = [token.text for token in entry.data if token.kind == Kind.UNIT]
    name = entry.name
    if (
        not units
        and (ending := _UNIT_IN_NAME.fullmatch(name))
        and tokens_of([ending[2]]) == [Token(Kind.UNIT, ending[2])]
    ):
        name, units = ending[1], [ending[2]]
    row = Row(
        name=name,
        value=re.sub(r"(?<=[<>=≤≥]) ", "", value),
        unit=tidy_unit(units[-1]) if units else "",
        range=range_text,
    )
    marks = [token.text for token in entry.data if token.kind == Kind.FLAG]
    printed = {flag for flag, words in _FLAGS.items() if any(map(words.fullmatch, marks))}
    direction = next((flag for flag in ("high", "low") if flag in printed), "")
    return replace(row, flag=direction or flag_for(row.value, row.range) or "abnormal" * ("abnormal" in printed))


def _ranges_come_first(entries: list[_Entry]) -> bool:
    """Rows with a number show the order, which those such as "<0.5  <5" cannot."""
    orders = [[token.kind for token in entry.data if token.kind in (Kind.NUMBER, Kind.INTERVAL)] for entry in entries]
    return orders.count([Kind.INTERVAL, Kind.NUMBER]) > orders.count([Kind.NUMBER, Kind.INTERVAL])


def _value_and_range(data: list[Token], table: Table, *, range_first: bool) -> tuple[str, str]:
    figures = [token for token in data if token.kind in _RESULTS]
    numbers = [token for token in figures if token.kind == Kind.NUMBER]
    ranges = [token for token in data if token.kind == Kind.RANGE]
    if numbers:
        # Where its place could not tell, an earlier result is still among them.
        value = numbers[-1 if table.has_before("ignored", "value") else 0]
        others = [token for token in figures if token.kind in (Kind.INTERVAL, Kind.BOUND)]
    else:
        # Beside a value and a range, "normal" or a dash only fills the column of flags.
        spoken = [token for token in figures if token.text.lower() not in ("-", "normal", "正常")]
        others = spoken if len(spoken) >= 2 else figures
        if not others or (len(others) == 1 and others[0].kind == Kind.INTERVAL):
            return "", ""
        value = others.pop(-1 if range_first else 0)
    return value.text, next((token.text for token in [*ranges, *others]), "")


def _is_a_result(row: Row, *, in_table: bool) -> bool:
    """Any line can hold a word and a number. A test that we do not know must also look like one."""
    if not re.search(r"[^\W\d]", row.name) or len(row.name) > _LONGEST_NAME:
        return False
    if match_test(row.name, row.unit) or (is_known_name(row.name) and (in_table or row.range)):
        return True
    is_a_word = not re.search(r"\d|^-$", row.value)
    if row.range:
        limits = limits_of(row.range)
        is_a_telephone = limits.low is not None and limits.high is not None and limits.low > limits.high
        return (in_table and not is_a_telephone) or bool(row.unit) or is_a_word or "." in row.range
    is_a_ratio = bool(_RATIO.search(row.name))
    return (bool(row.unit) and not re.match(BOUND, row.value, re.I)) or (in_table and (is_a_word or is_a_ratio))
