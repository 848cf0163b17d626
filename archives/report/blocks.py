"""The strips, each as wide as the page, that a report is stacked from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from archives.report import plots
from archives.report.outline import Column, Outline, Section
from archives.report.typesetting import ACCENT, MUTED, RULE, Style

MARGIN = 36
WIDTH = A4[0] - 2 * MARGIN
NOTE = Style(7.5, MUTED)

_GUTTER = 6
_ITEMS_IN_A_ROW = 3
_CHART_GAP = 18
_ALERT, _ALERT_BACKGROUND = HexColor("#8f1616"), HexColor("#fdf0ee")


@dataclass(frozen=True)
class Block:
    height: float
    draw: Callable[[Canvas, float], None]
    # How many of its section's entries it shows.
    entries: int = 0
    # A heading stays on the page of what follows it.
    leads: bool = False


def masthead(outline: Outline) -> list[Block]:
    right = Style(9, MUTED)
    name = _cells([(outline.name, Style(17, bold=True), WIDTH - right.width_of(outline.period) - 20)], padding=0)

    def draw(canvas: Canvas, top: float) -> None:
        Style(9, ACCENT, bold=True).draw(canvas, MARGIN + WIDTH, top, _("Health report"), align=1)
        right.draw(canvas, MARGIN + WIDTH, top - 12, outline.period, align=1)
        name.draw(canvas, top)

    return [replace(name, draw=draw), _cells([(outline.details, Style(9), WIDTH)], padding=4), *_allergies(outline)]


def heading(title: str) -> Block:
    def draw(canvas: Canvas, top: float) -> None:
        Style(10.5, ACCENT, bold=True).draw(canvas, MARGIN, top - 8, title)
        _rule(canvas, top - 23, strong=True)

    return Block(24, draw, leads=True)


def column_headings(columns: Sequence[Column]) -> list[Block]:
    if not any(column.heading for column in columns):
        return []
    cells = [(column.heading, NOTE, width) for column, width in zip(columns, _widths(columns), strict=True)]
    return [replace(_cells(cells), leads=True)]


def body(section: Section, *, medicine_changes: Sequence[date]) -> list[Block]:
    items, charts = section.items, section.charts
    return [
        *(_row(section.columns, row) for row in section.rows),
        *(_items(items[start : start + _ITEMS_IN_A_ROW]) for start in range(0, len(items), _ITEMS_IN_A_ROW)),
        *(_charts(charts[start : start + 2], medicine_changes) for start in range(0, len(charts), 2)),
    ]


def paragraph(text: str, style: Style) -> Block:
    return _cells([(text, style, WIDTH)])


def _allergies(outline: Outline) -> list[Block]:
    title = pgettext("report", "Allergies")
    indent = Style(10).width_of(title) + 20
    # "None recorded" is not "none": the doctor still has to ask.
    text = "; ".join(outline.allergies) or _("None recorded. Please ask.")
    style = Style(10, _ALERT, bold=True) if outline.allergies else Style(10, MUTED)
    # None is ever left out. A long list is set smaller, and may take a whole page before it gets very small.
    while len(lines := style.wrap(text, WIDTH - indent - _GUTTER)) * style.leading > (300 if style.size > 7 else 780):
        style = replace(style, size=style.size * 0.85, bold=False)

    def strip(height: float, line: str = "", *, is_first: bool = False) -> Block:
        def draw(canvas: Canvas, top: float) -> None:
            canvas.setFillColor(_ALERT_BACKGROUND if outline.allergies else HexColor("#f1f3f2"))
            canvas.rect(MARGIN, top - height - 0.5, WIDTH, height + 0.5, stroke=0, fill=1)
            if is_first:
                replace(style, bold=True).draw(canvas, MARGIN + 8, top, title)
            style.draw(canvas, MARGIN + indent, top, line)

        return Block(height, draw)

    return [strip(5), *(strip(style.leading, line, is_first=not at) for at, line in enumerate(lines)), strip(5)]


def _widths(columns: Sequence[Column]) -> list[float]:
    return [WIDTH * column.share / sum(each.share for each in columns) for column in columns]


def _cells(cells: Sequence[tuple[str, Style, float]], *, padding: float = 1.75) -> Block:
    """Texts side by side, each in its style and width."""
    wrapped = [(style.wrap(text, width - _GUTTER), style) for text, style, width in cells]
    lefts = list(accumulate((width for _text, _style, width in cells), initial=float(MARGIN)))

    def draw(canvas: Canvas, top: float) -> None:
        for (lines, style), left in zip(wrapped, lefts, strict=False):
            for number, line in enumerate(lines):
                style.draw(canvas, left, top - padding - number * style.leading, line)

    return Block(max(len(lines) * style.leading for lines, style in wrapped) + 2 * padding, draw)


def _row(columns: Sequence[Column], texts: Sequence[str]) -> Block:
    styles = [Style(bold=column.bold) for column in columns]
    cells = _cells(list(zip(texts, styles, _widths(columns), strict=True)))

    def draw(canvas: Canvas, top: float) -> None:
        cells.draw(canvas, top)
        _rule(canvas, top - cells.height)

    return Block(cells.height, draw if columns[0].heading else cells.draw, entries=1)


def _items(items: Sequence[str]) -> Block:
    return replace(_cells([(f"• {item}", Style(9), WIDTH / _ITEMS_IN_A_ROW) for item in items]), entries=len(items))


def _charts(charts: Sequence[dict[str, Any]], changes: Sequence[date]) -> Block:
    width = (WIDTH + _CHART_GAP) / len(charts) - _CHART_GAP

    def draw(canvas: Canvas, top: float) -> None:
        for place, chart in enumerate(charts):
            left = MARGIN + place * (width + _CHART_GAP)
            plots.draw_chart(canvas, chart, left=left, top=top - 2, width=width, changes=changes)

    return Block(plots.HEIGHT, draw, entries=len(charts))


def _rule(canvas: Canvas, y: float, *, strong: bool = False) -> None:
    canvas.setStrokeColor(ACCENT if strong else RULE)
    canvas.setLineWidth(0.7 if strong else 0.3)
    canvas.line(MARGIN, y, MARGIN + WIDTH, y)
