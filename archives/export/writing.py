"""Writes the zip a row at a time and hands it over a file at a time, so that neither memory nor the wait grows."""

import csv
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db.models import FileField, Func, TextField
from django.utils import timezone

from accounts.languages import speaking
from accounts.models import Person, Role, User
from accounts.services.audit import audit
from archives.export.fhir import bundle_entries
from archives.export.format import ACCOUNT_FOLDER, FORMAT, MANIFEST, OWN_FOLDER, VERSION, relatives_folder
from archives.export.tables import OF_A_PERSON, OF_THE_ACCOUNT, Table
from archives.export.values import as_cell, as_json

_CHUNK_ROWS = 2000
_CHUNK_BYTES = 2**18


def export_chunks(user: User) -> Iterator[bytes]:
    """The user's account and record, and the records that they manage for people who have no account.

    No query is open between two chunks. A zip's index comes last, so one that breaks off cannot pass for whole.
    """
    with TemporaryFile() as file:
        sent = 0
        for _finished in _write_zip(user, file):
            file.flush()
            while chunk := os.pread(file.fileno(), _CHUNK_BYTES, sent):
                sent += len(chunk)
                yield chunk


def _write_zip(user: User, output: IO[bytes]) -> Iterator[None]:
    """Pauses whenever all that it has written is final."""
    shares = list(user.shares.filter(person__user=None, role=Role.MANAGE.value).select_related("person"))
    people = {OWN_FOLDER: user.person} | {relatives_folder(at): one.person for at, one in enumerate(shares, start=1)}
    counts: dict[str, int] = {}
    for person in people.values():
        audit(actor=user, action="export.made", person=person)
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for table in OF_THE_ACCOUNT:
            counts |= _write_table(archive, ACCOUNT_FOLDER, table, user)
            yield
        for folder, person in people.items():
            for table in OF_A_PERSON:
                counts |= _write_table(archive, folder, table, person)
                yield
            with speaking(user.person), _text_file(archive, f"{folder}/fhir.json") as file:
                file.write('{"resourceType": "Bundle", "type": "collection", "entry": ')
                _write_list(file, bundle_entries(person))
                file.write("}\n")
            yield
        family = [{"name": one.name, "relation": one.relation, "created_at": one.created_at} for one in shares]
        manifest = {"format": FORMAT, "version": VERSION, "made_at": timezone.now(), "family": family, "rows": counts}
        archive.writestr(MANIFEST, as_json(manifest))
    yield


def _write_table(archive: ZipFile, folder: str, table: Table, owner: Person | User) -> dict[str, int]:
    """An empty table has no files."""
    if not table.rows_of(owner).exists():
        return {}
    path = f"{folder}/{table.name}"
    # A zip takes one file at a time, so the sheet waits in another.
    with TemporaryFile("w+", encoding="utf-8", newline="") as sheet:
        with _text_file(archive, f"{path}.json") as file:
            count = _write_list(file, _copied_to(sheet, table, _rows(table, owner, folder)))
        sheet.seek(0)
        # Excel misreads Chinese without a byte-order mark.
        with _text_file(archive, f"{path}.csv", encoding="utf-8-sig") as file:
            copyfileobj(sheet, file)
    for name in _file_fields(table):
        for stored in table.rows_of(owner).values_list(name, flat=True):
            if default_storage.exists(stored):
                with default_storage.open(stored) as source, archive.open(_file_path(folder, stored), "w") as copy:
                    copyfileobj(source, copy)
    return {f"{path}.json": count}


def _rows(table: Table, owner: Person | User, folder: str) -> Iterator[dict[str, Any]]:
    """Postgres spells the values: making ids, dates and decimals in Python only to spell them is far slower."""
    names, files = table.columns, _file_fields(table)
    as_array = Func(*names, template="json_build_array(%(expressions)s)::text", output_field=TextField())
    rows = table.rows_of(owner).alias(**table.computed).order_by(*table.order.split())
    for values in rows.values_list(as_array, flat=True).iterator(_CHUNK_ROWS):
        row = dict(zip(names, json.loads(values), strict=True))
        for name in files:
            row[name] = _file_path(folder, row[name])
        yield row


def _copied_to(sheet: IO[str], table: Table, rows: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    writer = csv.writer(sheet)
    writer.writerow(table.columns)
    for row in rows:
        writer.writerow(map(as_cell, row.values()))
        yield row


def _file_fields(table: Table) -> list[str]:
    return [field.name for field in table.fields if isinstance(field, FileField)]


def _file_path(folder: str, stored: str) -> str:
    return f"{folder}/files/{PurePosixPath(stored).name}"


def _write_list(file: IO[str], items: Iterable[object]) -> int:
    count = 0
    file.write("[")
    for count, item in enumerate(items, start=1):
        file.write(f"{',' if count > 1 else ''}\n{as_json(item)}")
    file.write("\n]\n")
    return count


@contextmanager
def _text_file(archive: ZipFile, name: str, *, encoding: str = "utf-8") -> Iterator[IO[str]]:
    with TextIOWrapper(archive.open(name, "w", force_zip64=True), encoding=encoding, newline="") as file:
        yield file
