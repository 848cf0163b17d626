"""Reads a whole file before anything is stored, so that a bad one changes nothing."""

from pathlib import Path, PurePath

from knowledge.library import documents, medlineplus
from knowledge.library.entries import Entry, RefusedError
from knowledge.library.medlineplus import MAX_BYTES

_MAX_TOPICS = 10_000
_MAX_CHARACTERS = 10_000_000
_MAX_MARKDOWN_BYTES = 5 * 2**20
_READERS = {
    ".xml": medlineplus.read_xml,
    ".zip": medlineplus.read_zip,
    ".jsonl": medlineplus.read_json_lines,
    ".md": documents.read_markdown,
    ".markdown": documents.read_markdown,
    ".pdf": documents.read_pdf,
}


def read_file(path: Path) -> list[Entry]:
    limit = _MAX_MARKDOWN_BYTES if _READERS.get(path.suffix.lower()) is documents.read_markdown else MAX_BYTES
    try:
        if path.stat().st_size > limit:
            raise RefusedError(f"The file is larger than {limit >> 20} MB.")
        with path.open("rb") as file:
            return read_content(file.read(limit), name=path.name)
    except OSError as error:
        raise RefusedError(f"{path} cannot be read: {error.strerror}.") from error


def read_content(content: bytes, *, name: str) -> list[Entry]:
    if not (reader := _READERS.get(PurePath(name).suffix.lower())):
        raise RefusedError(f"The file's name must end in one of {', '.join(_READERS)}.")
    entries, characters = {}, 0
    try:
        for entry in reader(content, name):
            words = "".join([entry.title, entry.text, entry.url, *entry.other_names])
            if "\0" in words:
                raise RefusedError("The file holds binary data where text should be.")
            if entry.text:
                entries[entry.key] = entry
            characters += len(words)
            if len(entries) > _MAX_TOPICS or characters > _MAX_CHARACTERS:
                raise RefusedError(f"The file holds over {_MAX_TOPICS:,} topics or {_MAX_CHARACTERS:,} characters.")
    except UnicodeError as error:
        raise RefusedError("The file is not UTF-8 text.") from error
    if not entries:
        raise RefusedError("The file holds no topic with any text. A scanned PDF needs text recognition first.")
    return list(entries.values())
