"""Zips that a higher package knows how to restore, such as HealthMate's own export."""

from collections.abc import Callable
from dataclasses import dataclass
from zipfile import ZipFile

from records.imports.models import Import


@dataclass(frozen=True)
class Counts:
    added: int = 0
    duplicates: int = 0
    skipped: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.added + other.added, self.duplicates + other.duplicates, self.skipped + other.skipped)


@dataclass(frozen=True)
class ArchiveKind:
    claims: Callable[[ZipFile], bool]
    restore: Callable[[ZipFile, Import], Counts]
    undo: Callable[[Import], None]


ARCHIVE_KINDS: dict[str, ArchiveKind] = {}


def register_archive(
    name: str,
    *,
    claims: Callable[[ZipFile], bool],
    restore: Callable[[ZipFile, Import], Counts],
    undo: Callable[[Import], None],
) -> None:
    """Call it from `AppConfig.ready()`. The name is stored with each import, so it must never change.

    `claims(archive)` says by content whether a zip is of this kind. The zip has passed the checks for bombs.

    `restore(archive, job)` adds its records to `job.person` for `job.actor`, inside the job's transaction and in the
    actor's language. Readings go through `services.bulk.add_readings`, whose counts belong in those that it returns.
    It notes in the dict `job.restored` whatever `undo` will need; the job is saved afterwards. A `ValidationError`
    fails the import with that message, and nothing is kept. So does a result with nothing added and no duplicates.

    `undo(job)` removes what `restore` added, inside the undo's transaction. The readings are removed for it.
    """
    ARCHIVE_KINDS[name] = ArchiveKind(claims, restore, undo)
