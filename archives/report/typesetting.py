"""Text on a page. It is drawn as plain strings, never through ReportLab's markup, so a user's text stays text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

INK, MUTED, RULE, ACCENT = HexColor("#1d2b2b"), HexColor("#566361"), HexColor("#d5dad8"), HexColor("#0d6b62")

FONT = TTFont("NotoSansSC", str(Path(__file__).parent / "font" / "NotoSansSC_400Regular.ttf"))
registerFont(FONT)

_FILL_AND_STROKE: Final = 2
# A line may break between any two of these: a Latin word, a Chinese date, or one character with its punctuation.
_PIECE = re.compile(r"[（“《]*(?:\d+年\d+月\d+日|[!-~\u00a0-\u2027≥≤]+|.)[，。、；：？！）”》]* *")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]*[⁰⁴-⁹][⁰¹²³⁴-⁹]*")


@dataclass(frozen=True)
class Style:
    size: float = 8.5
    color: Color = INK
    bold: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.35

    def width_of(self, text: str) -> float:
        return float(FONT.stringWidth(text, self.size))

    def wrap(self, text: str, width: float) -> list[str]:
        return [line.rstrip() for part in text.split("\n") for line in self._lines(_printable(part), width)]

    def draw(self, canvas: Canvas, x: float, top: float, text: str, *, align: float = 0) -> None:
        """One line. An `align` of 0.5 centres it on `x`, and 1 ends it there."""
        canvas.saveState()
        canvas.setFont(FONT.fontName, self.size)
        canvas.setFillColor(self.color)
        # An outline makes it bold, where a second font would be ten more megabytes.
        canvas.setStrokeColor(self.color)
        canvas.setLineWidth(self.size / 45)
        left, plain = x - align * self.width_of(text), text.replace("\u00a0", " ")
        canvas.drawString(left, top - self.size, plain, mode=_FILL_AND_STROKE if self.bold else None)
        canvas.restoreState()

    def _lines(self, text: str, width: float) -> Iterator[str]:
        line, used = "", 0.0
        for whole in _PIECE.findall(text):
            for piece in whole if self.width_of(whole) > width else [whole]:
                if line and used + self.width_of(piece.rstrip()) > width:
                    yield line
                    line, used = "", 0
                line, used = line + piece, used + self.width_of(piece)
        yield line


def _printable(text: str) -> str:
    """With a stand-in for what the font lacks. 10⁹ becomes 10^9, and never 109."""
    text = _SUPERSCRIPTS.sub(lambda digits: "^" + unicodedata.normalize("NFKC", digits[0]), text)
    return "".join(character if _has(character) else _stand_in(character) for character in text)


def _has(character: str) -> bool:
    # ReportLab maps a glyph back to text by one UTF-16 unit.
    return " " <= character <= "\uffff" and ord(character) in FONT.face.charToGlyph


def _stand_in(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cf", "Mn"):
        return ""
    base = unicodedata.normalize("NFKD", character)[0]
    return base if _has(base) else "□"
