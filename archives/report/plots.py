"""Draws one of `records.charts` on paper. Its lines differ in their marks too, for printers with no colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from django.utils.translation import gettext as _
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfgen.canvas import Canvas

from archives.report.outline import full_date
from archives.report.typesetting import ACCENT, MUTED, RULE, Style
from records.display import name_of

HEIGHT = 122

Json = dict[str, Any]

_COLORS = (ACCENT, HexColor("#5b55b8"), HexColor("#a86400"), HexColor("#1f6fae"), MUTED)
_MARKS = "●■▲◆○"
_CORNERS = {
    "■": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "▲": ((-1.3, -1), (1.3, -1), (0, 1.4)),
    "◆": ((-1.4, 0), (0, -1.4), (1.4, 0), (0, 1.4)),
}
_TITLE, _SMALL = Style(bold=True), Style(6.5, MUTED)
_AXIS_WIDTH = 27
_MOST_MARKED_CHANGES = 8


@dataclass(frozen=True)
class _Frame:
    """The plotting area, and the days and values at its edges."""

    left: float
    bottom: float
    width: float
    height: float
    days: tuple[int, int]
    values: tuple[float, float]

    def x(self, day: date, time: str | None = None) -> float:
        through = (int(time[:2]) * 60 + int(time[3:])) / 1440 if time else 0.5
        first, last = self.days
        return self.left + self.width * (day.toordinal() + through - first) / (last + 1 - first)

    def y(self, value: float) -> float:
        low, high = self.values
        return self.bottom + self.height * (min(max(value, low), high) - low) / (high - low)


def draw_chart(canvas: Canvas, chart: Json, *, left: float, top: float, width: float, changes: Sequence[date]) -> None:
    lines = [line for line in chart["series"] if line["points"]]
    points = [point for line in lines for point in line["points"]]
    first, last = min(point["date"] for point in points), max(point["date"] for point in points)
    ticks = _ticks([point[end] for point in points for end in ("low", "high")])
    days = (first.toordinal(), last.toordinal())
    frame = _Frame(left + _AXIS_WIDTH, top - HEIGHT + 18, width - _AXIS_WIDTH, HEIGHT - 48, days, (ticks[0], ticks[-1]))

    canvas.saveState()
    _TITLE.draw(canvas, left, top - 2, f"{chart['label']} ({chart['unit_label']})")
    _SMALL.draw(canvas, left + width, top - 4, _bucket_text(chart), align=1)
    # Glucose has a range for each context, and they would hide each other.
    bands = [line["band"] for line in lines if line["band"] and len({each["context"] for each in lines}) == 1]
    is_shaded = [_shade(canvas, frame, band) for band in bands]
    _draw_axes(canvas, frame, ticks, first, last)
    legend = [
        (f"{mark} {name_of(line['context']) if line['context'] else line['label']}", color)
        for line, mark, color in zip(lines, _MARKS, _COLORS, strict=False)
        if len(lines) > 1
    ]
    if any(is_shaded):
        legend.append((_("shaded: in range"), MUTED))
    marked = [day for day in changes if first <= day <= last]
    if 0 < len(marked) <= _MOST_MARKED_CHANGES:
        _mark_days(canvas, frame, marked)
        legend.append(("┆" + _("medicine changed"), MUTED))
    for line, mark, color in zip(lines, _MARKS, _COLORS, strict=False):
        _draw_line(canvas, frame, line["points"], mark, color)
    _draw_legend(canvas, legend, left=left, top=top - 15, width=width)
    canvas.restoreState()


def _ticks(values: Sequence[float]) -> list[float]:
    """Three to seven round numbers that span the values."""
    low, high = min(values), max(values)
    if high - low < 1:
        low, high = max(low - 0.5, 0), high + 0.5
    magnitude = 10 ** floor(log10((high - low) / 5))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor * 5 >= high - low)
    return [index * step for index in range(floor(low / step), ceil(high / step) + 1)]


def _bucket_text(chart: Json) -> str:
    return {
        "reading": _("each reading"),
        "day": _("daily totals") if chart["kind"] == "bar" else _("daily average and spread"),
        "week": _("weekly average and spread"),
        "month": _("monthly average and spread"),
        "year": _("yearly average and spread"),
    }[chart["bucket"]]


def _shade(canvas: Canvas, frame: _Frame, band: Json) -> bool:
    """Whether any of the band is on the chart."""
    low, high = frame.y(band["low"] or 0), frame.y(frame.values[1] if band["high"] is None else band["high"])
    canvas.setFillColor(HexColor("#e8f3ef"))
    canvas.rect(frame.left, low, frame.width, high - low, stroke=0, fill=1)
    return high > low


def _draw_axes(canvas: Canvas, frame: _Frame, ticks: Sequence[float], first: date, last: date) -> None:
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.3)
    for tick in ticks:
        canvas.line(frame.left, frame.y(tick), frame.left + frame.width, frame.y(tick))
        _SMALL.draw(canvas, frame.left - 3, frame.y(tick) + 4, f"{tick:,g}", align=1)
    labels = {first + (last - first) / 2: 0.5, last: 1, first: 0}
    for day, align in labels.items():
        _SMALL.draw(canvas, frame.left + align * frame.width, frame.bottom - 3, full_date(day), align=align)


def _mark_days(canvas: Canvas, frame: _Frame, days: Sequence[date]) -> None:
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.6)
    canvas.setDash(2, 2)
    canvas.lines([(frame.x(day), frame.bottom, frame.x(day), frame.bottom + frame.height) for day in days])
    canvas.setDash()


def _draw_line(canvas: Canvas, frame: _Frame, points: Sequence[Json], mark: str, color: Color) -> None:
    places = [(frame.x(point["date"], point["time"]), frame.y(point["value"])) for point in points]
    canvas.setStrokeColor(color, alpha=0.3)
    canvas.setLineWidth(0.8)
    canvas.lines(
        [(x, frame.y(one["low"]), x, frame.y(one["high"])) for (x, _y), one in zip(places, points, strict=True)]
    )
    canvas.setStrokeColor(color, alpha=1)
    canvas.setLineWidth(0.7)
    canvas.lines([(*start, *end) for start, end in pairwise(places)])
    canvas.setFillColor(color)
    for x, y in places:
        _draw_mark(canvas, mark, x, y, radius=1.4 if len(places) < 70 else 0.9)


def _draw_mark(canvas: Canvas, mark: str, x: float, y: float, *, radius: float) -> None:
    if mark not in _CORNERS:
        canvas.circle(x, y, radius, stroke=mark == "○", fill=mark == "●")
        return
    path = canvas.beginPath()
    for index, (across, up) in enumerate(_CORNERS[mark]):
        (path.lineTo if index else path.moveTo)(x + across * radius, y + up * radius)
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_legend(canvas: Canvas, legend: Sequence[tuple[str, Color]], *, left: float, top: float, width: float) -> None:
    needed = sum(_SMALL.width_of(f"{text}   ") for text, _color in legend)
    size = _SMALL.size * width / max(needed, width)
    for text, color in legend:
        style = Style(size, color)
        style.draw(canvas, left, top, text)
        left += style.width_of(f"{text}   ")
