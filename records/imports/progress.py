"""How far a running import has come. It is kept in the cache, since nobody sees the import's own transaction."""

import io
from typing import IO, Any

from django.core.cache import cache

from records.imports.models import Import
from records.imports.parsing.results import Refusal, RefusedError

# The rest is for the database's work, which comes after the last byte.
_READING_PERCENT = 80
_KEPT_S = 3600
# zipfile reads a zip's whole directory at once.
_LARGEST_READ = 64 * 2**20


def percent_done(job: Import) -> int:
    if job.status == Import.Status.RUNNING:
        return int(cache.get(_key(job), 0))
    return 0 if job.status in (Import.Status.QUEUED, Import.Status.NEEDS_INPUT) else 100


def _key(job: Import) -> str:
    return f"import:{job.pk}:{job.started_at and job.started_at.timestamp()}"


class Progress:
    def __init__(self, job: Import) -> None:
        self._job, self._size, self._read, self._percent = job, max(job.file.size, 1), 0, 0

    def open_upload(self) -> IO[bytes]:
        return _Watched(self._job.file.storage.open(self._job.file.name or ""), self)

    def advance(self, count: int) -> None:
        self._read += count
        percent = _READING_PERCENT * min(self._read, self._size) // self._size
        if percent > self._percent:
            self._percent = percent
            cache.set(_key(self._job), percent, _KEPT_S)


class _Watched(io.BufferedReader):
    def __init__(self, raw: Any, progress: Progress) -> None:
        super().__init__(raw)
        self._progress = progress

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LARGEST_READ:
            raise RefusedError(Refusal.TOO_LARGE)
        return self._counted(super().read(size))

    def read1(self, size: int = -1, /) -> bytes:
        return self._counted(super().read1(size))

    def _counted(self, chunk: bytes) -> bytes:
        self._progress.advance(len(chunk))
        return chunk
