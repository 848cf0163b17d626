"""Made-up lab reports as PDFs and as photos, with their right rows. It uses nothing of the parser."""

import io
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

MATERIAL = tomllib.loads((Path(__file__).parent / "cases" / "lab_reports.toml").read_text(encoding="utf-8"))
CHINESE_FONT = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE_FONT))
_FULL_WIDTH = {code: code + 0xFEE0 for code in b"0123456789.<>()"}
_MARGIN, _SIZE = 36, 9
_PEOPLE = {"zh": ["赵示例", "欧阳样本"], "en": ["Jordan Sample", "EXAMPLE, Morgan"]}


@dataclass(frozen=True)
class Truth:
    name: str
    code: str
    value: str
    unit: str
    range: str
    flag: str
    test: str


@dataclass(frozen=True)
class Generated:
    pdf: bytes
    rows: list[Truth]
    date: date
    # The patient's name and id.
    identity: tuple[str, str]


class _Style:
    """One laboratory's habits."""

    def __init__(self, chance: random.Random, material: dict[str, Any]) -> None:
        self.chance, pick = chance, chance.choice
        self.language = pick(["zh", "en"])
        is_chinese = self.language == "zh"
        self.words = material[self.language]
        self.columns = pick(material["orders"]).split()
        self.headings = {column: pick(self.words[column]) for column in self.columns}
        self.has_headings = chance.random() < 0.9 or bool({"previous", "method"} & set(self.columns))
        self.font = CHINESE_FONT if is_chinese else pick(["Helvetica", "Times-Roman", "Courier"])
        self.tables = pick([1, 1, 2])
        self.marks = pick(
            [("↑", "↓"), ("H", "L"), ("偏高", "偏低")] if is_chinese else [("H", "L"), ("High", "Low"), ("*", "*")]
        )
        self.dash = pick(["-", " - ", "--", "～"] if is_chinese else ["-", " - ", " – ", " to "])
        self.power = pick(["10^", "×10^", "10*", "x10E", "*10^"])
        self.naming = pick(["{name}", "{name}", "{name} ({code})", "{code} {name}" if is_chinese else "{name}"])
        self.star = pick(["", "", "★" if is_chinese else "*"])
        self.brackets = chance.random() < 0.2
        self.full_width = is_chinese and chance.random() < 0.15
        self.comma = not is_chinese and chance.random() < 0.2
        self.centred = chance.random() < 0.3
        self.wrap_at = pick([999, 999, 90])
        self.wrap_anchor = pick([0, 0.5, 1])
        self.pitch = chance.uniform(1.5, 2.1) * _SIZE
        self.ruled = chance.random() < 0.4

    def figure(self, text: str) -> str:
        text = text.replace(".", ",") if self.comma else text
        return text.translate(_FULL_WIDTH) if self.full_width else text

    def width(self, text: str) -> float:
        return pdfmetrics.stringWidth(text, self.font, _SIZE)

    def wrapped(self, name: str) -> list[str]:
        if self.width(name) <= self.wrap_at:
            return [name]
        cuts = [found.end() for found in re.finditer(r" |[一-鿿](?=[一-鿿])", name)]
        cut = min(cuts, key=lambda cut: abs(cut - 0.6 * len(name)), default=0)
        return [name[:cut].strip(), name[cut:]] if cut else [name]


def generate(seed: int, *, material: str, most_rows: int = 40) -> Generated:
    chance = random.Random(seed)
    style = _Style(chance, MATERIAL[material])
    tests = MATERIAL[material]["tests"]
    truths = [_truth(test, style) for test in chance.sample(tests, chance.randint(8, min(most_rows, len(tests))))]
    day = date(2022, 1, 1) + timedelta(days=chance.randrange(1200))
    identity = chance.choice(_PEOPLE[style.language]), str(chance.randrange(10**5, 10**10))
    spelling = chance.choice(style.words["dates"])
    days = {
        name: (day + timedelta(days=shift)).strftime(spelling)
        for name, shift in [("earlier", -2), ("date", 0), ("later", 1)]
    }
    cells = [_cells(truth, number, style) for number, truth in enumerate(truths, start=1)]
    return Generated(_draw(cells, style, days | {"name": identity[0], "id": identity[1]}), truths, day, identity)


def photograph(pdf: bytes, seed: int) -> bytes:
    """The first page as a phone might see it: leaning, foreshortened, shaded, soft, noisy, and stored on its side."""
    chance = random.Random(seed)
    page = pypdfium2.PdfDocument(pdf)[0]
    picture = page.render(scale=chance.uniform(1500, 2200) / page.get_width()).to_pil().convert("L")
    width, height = picture.size
    corners = [(0, 0), (0, height), (width, height), (width, 0)]
    quad = [place + chance.uniform(-0.015, 0.015) * height for corner in corners for place in corner]
    picture = picture.transform(picture.size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR, fillcolor=140)
    picture = picture.rotate(chance.uniform(-3, 3), Image.Resampling.BILINEAR, expand=True, fillcolor=140)
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.0))), dtype=float)
    pixels = pixels * np.linspace(chance.uniform(0.6, 0.9), 0.95, pixels.shape[1])
    pixels += np.random.default_rng(seed).normal(0, 5, pixels.shape)
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(pixels.clip(0, 255).astype("uint8")).rotate(90, expand=True).save(
        photo, "JPEG", quality=75, exif=exif
    )
    return photo.getvalue()


def _truth(test: str, style: _Style) -> Truth:
    chinese, english, code, unit, normal, key = test.split("|")
    chance, is_chinese = style.chance, style.language == "zh"
    name = chinese if is_chinese else english
    if normal == "negative":
        negative = "阴性" if is_chinese else "Negative"
        positive = chance.choice(["+", "2+", "阳性(+)" if is_chinese else "Positive"])
        value = chance.choice([negative, negative, positive])
        return Truth(name, code, value, unit, negative, "" if value == negative else "abnormal", key)
    numbers = re.findall(r"(?:^-)?[\d.]+", normal)
    places, end = len(numbers[-1].partition(".")[2]), float(numbers[-1])
    low, high = {"<": (0, end), ">": (end, 2 * end)}.get(normal[0], (float(numbers[0]), end))
    number = round(chance.uniform(low - 0.2 * (high - low), high + 0.2 * (high - low)), places)
    number = abs(number) if low >= 0 else number + 0.0
    flag = "high" if number > high and normal[0] != ">" else "low" if number < low else ""
    if normal[0] == "<" and chance.random() < 0.25:
        return Truth(name, code, f"<{end / 10:.{places + 1}f}", unit, normal, "", key)
    return Truth(name, code, f"{number:.{places}f}", unit, normal, flag, key)


def _cells(truth: Truth, number: int, style: _Style) -> dict[str, str]:
    mark = {"high": style.marks[0], "low": style.marks[1]}.get(truth.flag, "")
    normal = style.figure(re.sub(r"(?<=\d)-", style.dash, truth.range))
    name = truth.name if "code" in style.columns else style.naming.format(name=truth.name, code=truth.code)
    unit, value = truth.unit.replace("10^", style.power), style.figure(truth.value)
    unit = unit if style.language == "zh" else unit.replace("μ", "µ")
    if "unit" not in style.columns:
        value = f"{value} {unit}".strip()
    earlier = re.sub(r"\d$", str(style.chance.randrange(10)), truth.value)
    return {
        "number": str(number),
        "code": truth.code,
        "name": style.star * (style.chance.random() < 0.5) + name,
        "value": value if "flag" in style.columns else f"{value} {mark}".strip(),
        "flag": mark,
        "unit": unit,
        "range": f"({normal})" if style.brackets else normal,
        "method": style.chance.choice(style.words["methods"]),
        "previous": style.chance.choice([style.figure(earlier), ""]),
    }


def _draw(rows: list[dict[str, str]], style: _Style, facts: dict[str, str]) -> bytes:
    widths = {
        column: style.chance.uniform(10, 28)
        + max(style.width(part) for row in [*rows, style.headings] for part in _parts(row, column, style))
        for column in style.columns
    }
    table_width = sum(widths.values())
    per_table = style.chance.choice([14, 20, 40]) if style.tables == 1 else (len(rows) + 1) // 2
    size = (max(595, style.tables * table_width + 2 * _MARGIN), 230 + min(per_table, len(rows)) * (style.pitch + 6))
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=size, invariant=True)
    for start in range(0, len(rows), per_table * style.tables):
        canvas.setFont(style.font, _SIZE)
        top = _draw_lines(canvas, style.words["head"], size[1] - _MARGIN, facts) - 8
        bottom = top
        for table in range(style.tables):
            part = rows[start + table * per_table :][:per_table]
            bottom = min(bottom, *_draw_table(canvas, part, style, widths, _MARGIN + table * table_width, top))
        _draw_lines(canvas, style.words["foot"], bottom - 12, facts)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _parts(row: dict[str, str], column: str, style: _Style) -> list[str]:
    return style.wrapped(row[column]) if column == "name" and row is not style.headings else [row[column]]


def _draw_lines(canvas: Canvas, lines: list[list[str]], y: float, facts: dict[str, str]) -> float:
    for line in lines:
        for index, text in enumerate(line):
            canvas.drawString(_MARGIN + index * 520 / len(line), y, text.format(**facts))
        y -= 15
    return y


def _draw_table(
    canvas: Canvas, rows: list[dict[str, str]], style: _Style, widths: dict[str, float], left: float, y: float
) -> Iterator[float]:
    """Yields how far down it has come."""
    leading = 1.15 * _SIZE
    for index, row in enumerate([style.headings] * style.has_headings + rows):
        if index in (1, 7) and style.tables == 1 and style.chance.random() < 0.4:
            canvas.drawString(left, y, style.chance.choice(style.words["sections"]))
            y -= style.pitch
        extra, x = (len(_parts(row, "name", style)) - 1) * leading, left
        for column, width in widths.items():
            for line, part in enumerate(_parts(row, column, style)):
                is_centred = style.centred and (column != "name" or row is style.headings)
                drop = line * leading if column == "name" else style.wrap_anchor * extra
                canvas.drawString(x + is_centred * (width - style.width(part)) / 2, y - drop, part)
            x += width
        if style.ruled:
            canvas.line(left, y - extra - 4, x, y - extra - 4)
        y -= style.pitch + extra
        yield y
