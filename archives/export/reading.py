"""Reads an export's files. Anyone can have edited them, so nothing in them is trusted."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any
from uuid import uuid4
from zipfile import ZipFile

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.files.base import ContentFile
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import Person
from archives.export.format import FORMAT, MANIFEST, VERSION
from records.display import units_of
from records.imports.parsing.json_objects import objects_in
from records.imports.parsing.results import Measure, Options
from records.imports.parsing.sources import Source
from records.metrics import Context, Metric

Json = dict[str, Any]

_LARGEST_MANIFEST = 2**20
_LARGEST_PICTURE = 20 * 2**20
_JPEG = b"\xff\xd8\xff"
_BAD_CONTENT = (ArithmeticError, DataError, IntegrityError, KeyError, ObjectDoesNotExist, TypeError, ValueError)


def is_export(archive: ZipFile) -> bool:
    return _manifest(archive).get("format") == FORMAT


def manifest_of(archive: ZipFile) -> Json:
    """It refuses a newer format, and a zip that has lost a file."""
    manifest = _manifest(archive)
    with refusing_damage(MANIFEST):
        is_newer, paths = manifest["version"] > VERSION, list(manifest["rows"])
    if is_newer:
        problem = _(
            "This export comes from a newer HealthMate (format %(version)s; this site reads up to %(known)s). "
            "Please ask whoever runs this site to update it."
        )
        raise ValidationError(problem % {"version": manifest["version"], "known": VERSION})
    for path in paths:
        with refusing_damage(str(path)[:100]):
            archive.getinfo(path)
    return manifest


@contextmanager
def refusing_damage(path: str) -> Iterator[None]:
    try:
        yield
    except (*_BAD_CONTENT, ValidationError) as error:
        problem = _("%(file)s in this export is damaged or was edited, so nothing was saved. Please export again.")
        raise ValidationError(problem % {"file": path}) from error


def rows_in(archive: ZipFile, path: str, person: Person) -> Iterator[Json]:
    options = Options(zone=person.zone, today=person.today(), units=units_of(person), answers={"encoding": "utf_8"})
    return objects_in(Source(path, partial(archive.open, path), options))


def measure_in(row: Json) -> Measure:
    """Without the model's fields, which would take minutes for a million. The bulk service checks the ranges."""
    at, note = datetime.fromisoformat(row["at"]), row.get("note", "")
    local = datetime.combine(date.fromisoformat(row["date"]), time.fromisoformat(row["time"]))
    if at.tzinfo is None or abs(local.toordinal() - at.toordinal()) > 1 or not isinstance(note, str):
        raise ValueError
    context = Context(row["context"]).value if row.get("context") else ""
    return Measure(Metric(row["metric"]), Decimal(row["value"]), at, context=context, note=note, local=local)


def picture_in(archive: ZipFile, path: str) -> ContentFile[bytes] | None:
    """Under a name of our own. None if the exporting site had lost the file."""
    if path not in archive.NameToInfo:
        return None
    if archive.getinfo(path).file_size > _LARGEST_PICTURE or not (picture := archive.read(path)).startswith(_JPEG):
        raise ValueError
    return ContentFile(picture, name=f"{uuid4().hex}.jpg")


def _manifest(archive: ZipFile) -> Json:
    with suppress(KeyError, RecursionError, ValueError), archive.open(MANIFEST) as file:
        if isinstance(manifest := json.loads(file.read(_LARGEST_MANIFEST)), dict):
            return manifest
    return {}
