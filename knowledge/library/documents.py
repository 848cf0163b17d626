"""An operator's own Markdown and PDF. Each section or page becomes a topic."""

import hashlib
import io
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

from knowledge.library.entries import Entry, RefusedError, in_pieces
from knowledge.models import Topic
from language.script import detect_language

_MAX_PAGES = 1000
_MAX_PAGE_BYTES = 5 * 2**20
_TOPIC_TOKENS = 1000


def document_key(*names: object) -> str:
    return f"document-{hashlib.sha256(repr(names).encode()).hexdigest()[:20]}"


def read_markdown(content: bytes, name: str) -> Iterator[Entry]:
    from markdown_it import MarkdownIt

    sections: list[tuple[str, list[str]]] = [(PurePath(name).stem, [])]
    headings: dict[str, str] = {}
    tokens = MarkdownIt().parse(content.decode("utf-8-sig"))
    for opening, token in pairwise(tokens):
        parts = (part for part in token.children or () if part.type in ("text", "code_inline", "softbreak"))
        if not (words := "".join(part.content or " " for part in parts).strip()):
            continue
        if opening.type == "heading_open":
            # "Symptoms" says little without the "Gout" above it.
            headings = {tag: above for tag, above in headings.items() if tag < opening.tag} | {opening.tag: words}
            sections.append((": ".join(headings.values()), []))
        else:
            sections[-1][1].append(f"- {words}" if opening.level else words)
    for number, (title, lines) in enumerate(sections):
        yield from _entries(name, number, title, "\n".join(lines))


def read_pdf(content: bytes, name: str) -> Iterator[Entry]:
    for number, text in enumerate(_pages(content), start=1):
        yield from _entries(name, number, f"{PurePath(name).stem} ({number})", " ".join(text.split()))


def _pages(content: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    try:
        pages = PdfReader(io.BytesIO(content)).pages
        if len(pages) > _MAX_PAGES:
            raise RefusedError(f"The PDF has more than {_MAX_PAGES} pages.")
        for page in pages:
            if (drawing := page.get_contents()) is not None and len(drawing.get_data()) > _MAX_PAGE_BYTES:
                raise RefusedError(f"A page of the PDF unpacks to more than {_MAX_PAGE_BYTES >> 20} MB.")
            yield page.extract_text().replace("\0", "")
    except RefusedError:
        raise
    except Exception as error:  # On a damaged file pypdf raises nearly any built-in error, besides its own.
        raise RefusedError(f"The PDF is broken or locked: {error}.") from error


def _entries(name: str, number: int, title: str, text: str) -> Iterator[Entry]:
    for part, piece in enumerate(in_pieces(text, tokens=_TOPIC_TOKENS)):
        language = detect_language(piece, default="en")
        yield Entry(document_key(name, number, part), Topic.Kind.DOCUMENT, language, title[:300], piece)
