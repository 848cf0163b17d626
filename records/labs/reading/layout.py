"""From words at places on a page, or from pasted text, to lines of cells and the tables that they form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from records.labs.reading.tokens import Kind, tokens_of
from records.labs.reading.units import plain
from records.labs.reading.words import IDENTITY, REMARK, WORDS, any_of

_HEADING = re.compile(
    "|".join(f"(?P<{role}>{any_of(words)})(?![a-z])" for role, words in WORDS["headings"].items()), re.IGNORECASE
)
_SPACED_CHINESE = re.compile(r"(?<=[一-鿿]) +(?=[一-鿿])")
_BOTH_SCRIPTS = re.compile(r"(?=.*[A-Za-z]).*[一-鿿]")
_GAP = re.compile(r"\s*[\t|│]\s*|\s{2,}")
_LEAD_END = re.compile(r"(?<=:) ?(?=[一-鿿]{1,12}[ :]*[<>]?\d)")
# In heights of the text.
_SAME_LINE, _SAME_WORD, _SAME_CELL = 0.45, 0.12, 0.7


@dataclass(frozen=True)
class Box:
    """Text and its place. Pasted text has no height: `y` then counts lines, and `left` cells."""

    text: str
    left: float
    right: float
    y: float
    height: float = 0

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


Line = list[Box]


@dataclass(frozen=True)
class Table:
    # The text of each is its role, a key of `headings` in the word list. There are none outside a table.
    headings: Line
    lines: list[Line]

    def has_before(self, role: str, other: str) -> bool:
        roles = [heading.text for heading in self.headings]
        return role in roles and other in roles and roles.index(role) < roles.index(other)

    def role_of(self, cell: Box, line: Line) -> str:
        """The role of the nearest heading, or "" where places cannot tell."""
        if not self.headings or not (cell.height or len(line) == len(self.headings)):
            return ""
        if not cell.height:
            return self.headings[line.index(cell)].text
        return min(self.headings, key=lambda one: max(one.left, cell.left) - min(one.right, cell.right)).text


def lines_of_text(text: str) -> list[Line]:
    rows = (_GAP.split(clause) for line in text.splitlines() for clause in _clauses(plain(line).strip()))
    lines = [[Box(cell, at, at, y) for at, cell in enumerate(cells) if cell] for y, cells in enumerate(rows)]
    return [line for line in lines if line]


def _clauses(line: str) -> list[str]:
    """A discharge summary gives its results in sentences, each list after a lead such as "生化:"."""
    if "。" not in line or _GAP.search(line) or REMARK.match(line):
        return [line]
    clauses = re.split(r"(?:。|[,;]) ?(?=[一-鿿])(?![男女]性?:)", line)
    return [part for one in clauses for part in ([one] if IDENTITY.search(one) else _LEAD_END.split(one))]


def lines_of_words(words: Iterable[Box]) -> list[Line]:
    return [_cells(line) for line in _lines(replace(word, text=plain(word.text)) for word in words)]


def tables_of(pages: Sequence[list[Line]]) -> Iterator[Table]:
    """A page with no headings of its own goes on under those of the page before."""
    headings: Line = []
    for page in pages:
        found = [_headings(line) for line in page]
        headings = [] if any(found) else headings
        body: list[Line] = []
        for line, own in zip(page, found, strict=True):
            if own:
                yield from _side_by_side(headings, body)
                headings, body = own, []
            else:
                body.append(line)
        yield from _side_by_side(headings, body)


def _lines(boxes: Iterable[Box]) -> list[Line]:
    """Each box follows its left neighbour, so that a line may bend as the paper does."""
    lines: list[Line] = []
    for box in sorted(boxes, key=lambda box: box.left):
        nearest = min(lines, key=lambda line: abs(line[-1].y - box.y), default=None)
        if nearest and abs(nearest[-1].y - box.y) <= _SAME_LINE * max(box.height, nearest[-1].height):
            nearest.append(box)
        else:
            lines.append([box])
    return sorted(lines, key=lambda line: median(box.y for box in line))


def _cells(words: Line) -> Line:
    cells = words[:1]
    for word in words[1:]:
        last = cells[-1]
        gap = (word.left - last.right) / max(word.height, last.height)
        if gap > _SAME_CELL:
            cells.append(word)
        else:
            is_one_word = abs(gap) < _SAME_WORD and word.height != last.height and last.text[-1].isdigit()
            cells[-1] = replace(last, text=last.text + ("" if is_one_word else " ") + word.text, right=word.right)
    return cells


def _headings(line: Line) -> Line:
    """Empty unless the line is the head of a table."""
    headings = []
    for cell in line:
        text = _SPACED_CHINESE.sub("", cell.text) if len(line) > 1 else cell.text
        step = (cell.right - cell.left) / len(text)
        found = [
            replace(
                cell,
                text=str(word.lastgroup),
                left=cell.left + step * word.start(),
                right=cell.left + step * word.end(),
            )
            for word in _HEADING.finditer(text)
        ]
        # A cell may say the same in two languages.
        is_translated = len(found) == 2 and found[0].text == found[1].text and _BOTH_SCRIPTS.match(text)
        headings += [replace(cell, text=found[0].text)] if is_translated else found or [replace(cell, text="unknown")]
    roles = {heading.text for heading in headings}
    if len(roles & {"name", "value", "range", "unit"}) < (2 if len(line) > 1 else 3):
        return []
    return [] if re.search(r"\d|[:。]", " ".join(cell.text for cell in line)) else headings


def _side_by_side(headings: Line, lines: list[Line]) -> Iterator[Table]:
    roles = [heading.text for heading in headings]
    half = len(roles) // 2
    is_repeated = bool(roles) and roles[:half] == roles[half:]
    if not (is_repeated or roles.count("name") == roles.count("value") == 2) or not headings[0].height:
        yield Table(headings, lines)
        return
    second = half if is_repeated else roles.index("name", roles.index("name") + 1)
    last, first = headings[second - 1], headings[second]
    cells = [cell for line in lines for cell in line]
    # Names may start well to the left of a heading that is centred over them.
    starts = [cell.left for cell in cells if last.right < cell.left < first.right and _is_name(cell)]
    edge = min(first.left, median(starts or [first.left])) - first.height / 2
    yield Table(headings[:second], _lines(cell for cell in cells if cell.middle < edge))
    yield Table(headings[second:], _lines(cell for cell in cells if cell.middle >= edge))


def _is_name(cell: Box) -> bool:
    return any(token.kind == Kind.NAME for token in tokens_of([cell.text]))
