"""A whole report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from records.labs.reading.dates import sample_dates
from records.labs.reading.layout import Line, Table, lines_of_text, tables_of
from records.labs.reading.patients import without_patient
from records.labs.reading.rows import Row, rows_of
from records.labs.reading.words import IDENTITY

# Neither of these can be a separator of thousands.
_DECIMAL_COMMA, _DECIMAL_POINT = re.compile(r"\d,\d\d?(?![\d,])"), re.compile(r"(?<![\d.])\d+\.\d\d?(?![\d.])")


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    # Two if the order of day and month is unclear.
    dates: list[date]


def read_pages(pages: Sequence[list[Line]]) -> Report:
    text = "\n".join(" ".join(cell.text for cell in line) for page in pages for line in page)
    comma_is_decimal = len(_DECIMAL_COMMA.findall(text)) > len(_DECIMAL_POINT.findall(text))
    rows = [row for table in tables_of(pages) for row in rows_of(table, comma_is_decimal=comma_is_decimal)]
    return Report(without_patient(rows, pages), sample_dates(text))


def read_text(text: str) -> Report:
    lines = lines_of_text(text)
    report = read_pages([lines])
    # A phone that copies text from a picture often gives each cell a line of its own.
    cells = [line[0] for line in lines if len(line) == 1 and not IDENTITY.search(line[0].text)]
    start = next((at for at, cell in enumerate(cells) if re.match(r"[<>]?[\d.,]+$|[阴阳]性", cell.text)), 0)
    run_together = list(rows_of(Table([], [cells[start - 1 :]]), comma_is_decimal=False)) if start else []
    is_better = sum(bool(row.unit) for row in run_together) > sum(bool(row.unit) for row in report.rows)
    return Report(without_patient(run_together, [lines]), report.dates) if is_better else report
