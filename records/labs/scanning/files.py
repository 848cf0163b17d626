"""The words and the pictures of a PDF or a photo."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2
from pdfplumber.page import Page
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException
from PIL import Image, ImageOps

from records.labs.limits import MAX_MEGAPIXELS, MAX_PAGES
from records.labs.reading.layout import Box, Line, lines_of_words
from records.labs.reading.reports import Report, read_pages
from records.labs.scanning.isolation import UnreadableError

_LONG_SIDE = 2000
_PAGE_CPU_SECONDS = 10


def read_file(file: Path, *, pages_into: Path) -> Report:
    with file.open("rb") as opened:
        is_pdf = b"%PDF-" in opened.read(1024)
    pages = []
    for number, (picture, lines) in enumerate(_pdf_pages(file) if is_pdf else [_recognised(_photo(file))], start=1):
        # Without its metadata, which can say where a photo was taken.
        picture.save(pages_into / f"{number:02}.jpg", quality=80)
        pages.append(lines)
    return read_pages(pages)


def _photo(file: Path) -> Image.Image:
    try:
        photo: Image.Image = Image.open(file, formats=["JPEG", "PNG", "WEBP"])
        if photo.width * photo.height > MAX_MEGAPIXELS * 10**6:
            raise UnreadableError("too_many_pixels")
        photo.thumbnail((_LONG_SIDE, _LONG_SIDE))
        photo = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise UnreadableError("too_many_pixels") from None
    except OSError:
        raise UnreadableError("unknown_kind") from None
    return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo).convert("RGB")


def _pdf_pages(file: Path) -> Iterator[tuple[Image.Image, list[Line]]]:
    try:
        with _quickly():
            drawn = pypdfium2.PdfDocument(file)
            if len(drawn) > MAX_PAGES:
                raise UnreadableError("too_many_pages")
            pages = pdfplumber.open(file).pages
        for page, drawing in zip(pages, drawn, strict=False):
            with _quickly():
                picture = drawing.render(scale=_LONG_SIDE / max(drawing.get_size())).to_pil().convert("RGB")
                lines = lines_of_words(_words(page))
                is_scan = _is_mostly_picture(page) and not read_pages([lines]).rows
                page.close()
            yield _recognised(picture) if is_scan else (picture, lines)
    except (pypdfium2.PdfiumError, PdfminerException, MalformedPDFException) as error:
        raise UnreadableError("locked" if "password" in str(error).lower() else "unknown_kind") from None


@contextmanager
def _quickly() -> Iterator[None]:
    """Left unhandled, the timer's signal ends this process, even inside pdfium."""
    signal.setitimer(signal.ITIMER_PROF, _PAGE_CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _words(page: Page) -> Iterator[Box]:
    # Bold is often the same letter printed twice.
    for word in page.filter(_is_level).dedupe_chars().extract_words(x_tolerance_ratio=0.15):
        yield Box(word["text"], word["x0"], word["x1"], (word["top"] + word["bottom"]) / 2, max(word["height"], 1))


def _is_level(thing: dict[str, Any]) -> bool:
    """A watermark runs at a slant, through the rows."""
    return "matrix" not in thing or abs(thing["matrix"][1]) <= 0.1 * abs(thing["matrix"][0])


def _is_mostly_picture(page: Page) -> bool:
    """Letters drawn as outlines, or in a font that does not name them, are pictures too."""
    letters = sum(not letter["text"].startswith("(cid:") for letter in page.chars)
    covered = sum(image["width"] * image["height"] for image in page.images) / (page.width * page.height)
    return covered > 0.2 or 2 * letters < max(len(page.chars), len(page.curves))


def _recognised(picture: Image.Image) -> tuple[Image.Image, list[Line]]:
    # Imported here, since a text PDF is read in less time than OCR takes to load.
    from records.labs.scanning.ocr import recognise

    upright, words = recognise(picture)
    return upright, lines_of_words(words)
