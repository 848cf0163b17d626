"""Telling by its content what an upload is, and reading it or each file in it."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from records.imports.parsing import apple
from records.imports.parsing.fhir import read_fhir
from records.imports.parsing.fitbit import read_fitbit
from records.imports.parsing.jottings import jotted_sheet
from records.imports.parsing.json_objects import objects_in
from records.imports.parsing.results import (
    AmbiguousError,
    Doubt,
    Found,
    Measure,
    Options,
    Reason,
    Refusal,
    RefusedError,
    Skip,
)
from records.imports.parsing.rows import text_sheet, workbook_sheets
from records.imports.parsing.sheets import SheetReader
from records.imports.parsing.sources import Source

MAX_UNPACKED_BYTES = 32 * 2**30
MAX_WORKBOOK_BYTES = 200 * 2**20
MAX_MEMBERS = 200_000
# An Apple export packs about 25 to 1, and a file of zeros 1,000 to 1.
MAX_RATIO = 250

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_DOCUMENT = re.compile(rb"%PDF|\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avif)", re.DOTALL)
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_HARMLESS_BYTES = 10 * 2**20
# Routes, photos and the folders of Samsung's raw samples. They come in thousands, so they are not even opened.
_NOT_READINGS = re.compile(r"(?:^|/)jsons/|\.(?:gpx|tcx|fit|jpe?g|png|pdf|html?|zip)$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX/|\.[^/]*$)|/$")


def read_upload(source: Source) -> Found:
    """Raises `RefusedError` or `AmbiguousError`, perhaps after it has yielded much."""
    with opened_zip(source) as archive:
        if archive is None or _is_workbook(archive):
            yield from _read_file(source)
        else:
            members = (one for one in archive.infolist() if not _HIDDEN.search(one.filename))
            yield from _each((one.filename, partial(_read_member, archive, one, source.options)) for one in members)


@contextmanager
def opened_zip(source: Source) -> Iterator[ZipFile | None]:
    """None if it is no zip. zipfile reads no further than the size that a member declares, so those can be trusted."""
    if not source.head.startswith(_ZIP):
        yield None
        return
    try:
        with source.open() as stream, ZipFile(stream) as archive:
            _check(archive)
            yield archive
    except (BadZipFile, EOFError, NotImplementedError, UnicodeDecodeError, zlib.error):
        raise RefusedError(Refusal.DAMAGED) from None


def _check(archive: ZipFile) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise RefusedError(Refusal.PASSWORD)
    # The other methods unpack a whole block at once, however large.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise RefusedError(Refusal.DAMAGED)
    sizes = [(member.file_size, member.compress_size) for member in members]
    # Members can share their packed bytes, so the whole is measured against the file itself.
    total = (sum(unpacked for unpacked, _packed in sizes), archive.start_dir)
    if any(unpacked > max(_HARMLESS_BYTES, MAX_RATIO * packed) for unpacked, packed in (*sizes, total)):
        raise RefusedError(Refusal.BOMB)
    if len(members) > MAX_MEMBERS or total[0] > (MAX_WORKBOOK_BYTES if _is_workbook(archive) else MAX_UNPACKED_BYTES):
        raise RefusedError(Refusal.TOO_LARGE)


def _is_workbook(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.NameToInfo


def _read_member(archive: ZipFile, member: ZipInfo, options: Options) -> Found:
    if _NOT_READINGS.search(member.filename):
        raise RefusedError(Refusal.UNKNOWN)
    opener: Callable[[], IO[bytes]] = partial(archive.open, member)
    return _read_file(Source(member.filename, opener, options))


def _each(parts: Iterable[tuple[str, Callable[[], Found]]]) -> Found:
    """The files of a zip, or the sheets of a workbook. Strange ones are passed over, unless there is nothing else."""
    question, has_measures = None, False
    for name, read in parts:
        try:
            for found in read():
                has_measures = has_measures or isinstance(found, Measure)
                yield found
        except AmbiguousError as doubt:
            if doubt.doubt is not Doubt.COLUMNS:
                raise
            question = question or doubt
            yield Skip(Reason.OTHER_FILE, name.rpartition("/")[2])
        except RefusedError as error:
            if error.refusal not in (Refusal.UNKNOWN, Refusal.EMPTY, Refusal.DOCUMENT, Refusal.OLD_WORKBOOK):
                raise
            if error.refusal is not Refusal.EMPTY:
                yield Skip(Reason.OTHER_FILE, name.rpartition("/")[2])
    if question and not has_measures:
        raise question


def _read_file(source: Source) -> Found:
    if source.head.startswith(_ZIP):
        return _read_workbook(source)
    if _DOCUMENT.match(source.head):
        raise RefusedError(Refusal.DOCUMENT)
    if source.head.startswith(_OLD_WORKBOOK):
        raise RefusedError(Refusal.OLD_WORKBOOK)
    opening = source.opening.lstrip()
    if not opening:
        raise RefusedError(Refusal.EMPTY)
    if opening.startswith("<"):
        if "<!ENTITY" in opening:
            raise RefusedError(Refusal.BOMB)
        if apple.ROOT not in opening:
            raise RefusedError(Refusal.UNKNOWN)
        return apple.read_apple(source)
    if re.match(r"\{|\[\s*[\[\]{]|/[/*]", opening):
        return _read_json(source)
    return SheetReader(jotted_sheet(source) or text_sheet(source), source.options).read()


def _read_json(source: Source) -> Found:
    objects = objects_in(source)
    if (first := next(objects, None)) is None:
        raise RefusedError(Refusal.EMPTY)
    if first.keys() & {"resource", "resourceType", "fullUrl"}:
        return read_fhir(chain([first], objects), source.options)
    return read_fitbit(chain([first], objects), source)


def _read_workbook(source: Source) -> Found:
    with opened_zip(source) as archive:
        if archive is None or not _is_workbook(archive):
            raise RefusedError(Refusal.UNKNOWN)
    with source.open() as stream:
        sheets = workbook_sheets(stream, source.name)
        yield from _each((sheet.name, SheetReader(sheet, source.options).read) for sheet in sheets)
