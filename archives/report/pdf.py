"""Fits a report on two pages and writes the PDF. Importing this reads a large font, so it is imported on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from accounts.models import Person, User
from archives.report.blocks import MARGIN, NOTE, WIDTH, Block, body, column_headings, heading, masthead, paragraph
from archives.report.contents import outline_of
from archives.report.outline import Outline, Section
from archives.report.typesetting import FONT, Style
from archives.search.excerpts import excerpt
from language.periods import Period

_MOST_PAGES = 2
_LONGEST_NAMES = 500
_TOP, _BOTTOM = A4[1] - MARGIN, MARGIN + 10
# Saving cuts the used glyphs out of the one font, by moving a read position that all threads share.
_saving = Lock()


@dataclass
class _Part:
    """A section, with as much of its body as is still to be shown."""

    section: Section
    body: list[Block]

    def __post_init__(self) -> None:
        section = self.section
        self._total = sum(block.entries for block in self.body) + section.unworded
        self._heading, self._columns = heading(section.title), column_headings(section.columns)
        self._note = [paragraph(section.note, NOTE if self._total else Style())] if section.note else []

    @property
    def room_taken(self) -> float:
        return sum(block.height for block in self.body) / self.section.weight

    def blocks(self) -> list[Block]:
        left_out = self._total - sum(block.entries for block in self.body)
        notice = _("Left out for lack of room: %(count)d of %(total)d.") % {"count": left_out, "total": self._total}
        if names := self.section.names[len(self.body) :]:
            notice += " " + excerpt("; ".join(names), characters=_LONGEST_NAMES)
        return [
            self._heading,
            *(self._columns if self.body else []),
            *self.body,
            *([paragraph(notice, Style(7.5, bold=True))] if left_out else []),
            *self._note,
        ]


def report_pdf(*, reader: User, person: Person, period: Period) -> bytes:
    """In the active language. The caller has checked that the reader may view the person."""
    outline = outline_of(reader=reader, person=person, period=period)
    pages, output = _fitted(outline), BytesIO()
    canvas = Canvas(output, pagesize=A4, initialFontName=FONT.fontName, lang=get_language())  # type: ignore[arg-type]
    canvas.setTitle(_("Health report"))
    canvas.setAuthor("HealthMate")
    for number, page in enumerate(pages, start=1):
        top = _TOP
        for block in page:
            block.draw(canvas, top)
            top -= block.height
        small = Style(6.5, NOTE.color)
        small.draw(canvas, MARGIN, MARGIN, outline.footer)
        # Pages get separated, so each says whose it is.
        whose = f"{small.wrap(outline.name, 70)[0]} · {number}/{len(pages)}"
        small.draw(canvas, MARGIN + WIDTH, MARGIN, whose, align=1)
        canvas.showPage()
    with _saving:
        canvas.save()
    return output.getvalue()


def _fitted(outline: Outline) -> list[list[Block]]:
    """Takes the last row from whichever section has most over its share, until all fits."""
    opening = masthead(outline)
    parts = [_Part(section, body(section, medicine_changes=outline.medicine_changes)) for section in outline.sections]
    stacked = [part.blocks() for part in parts]
    while len(pages := _paginated([*opening, *(block for blocks in stacked for block in blocks)])) > _MOST_PAGES:
        fullest = max(range(len(parts)), key=lambda index: parts[index].room_taken)
        parts[fullest].body.pop()
        stacked[fullest] = parts[fullest].blocks()
    return pages


def _paginated(blocks: Sequence[Block]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    room, together = _TOP - _BOTTOM, []
    for block in blocks:
        together.append(block)
        if block.leads:
            continue
        height = sum(each.height for each in together)
        if height > room:
            pages.append([])
            room = _TOP - _BOTTOM
        pages[-1] += together
        room, together = room - height, []
    return pages
