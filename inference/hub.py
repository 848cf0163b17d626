"""Downloads from the Hugging Face hub or a mirror of it.

The hub's own client starts a file afresh in each new process, and these files take hours on a slow line.
"""

import hashlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import httpx2
from django.conf import settings

RETRY_PAUSES_S = (1, 3, 10, 30, 60)


class DownloadError(Exception):
    pass


class NotOnHubError(DownloadError):
    """The hub has no such model, or will not serve it."""


@dataclass(frozen=True)
class HubFile:
    name: str
    url: str
    revision: str
    size_bytes: int
    sha256: str


def find_files(repository: str, patterns: Sequence[str]) -> list[HubFile]:
    """The files of the repository's newest revision that match a pattern, whatever their case."""
    with _hub() as hub:
        listing = hub.get(f"/api/models/{repository}", params={"blobs": "true"}).raise_for_status().json()
        files = []
        for entry in listing["siblings"]:
            path = entry["rfilename"]
            if "/" not in path and any(fnmatchcase(path.lower(), pattern.lower()) for pattern in patterns):
                url = f"/{repository}/resolve/{listing['sha']}/{quote(path)}"
                size = entry.get("size") or int(hub.head(url).raise_for_status().headers["Content-Length"])
                checksum = (entry.get("lfs") or {}).get("sha256", "")
                files.append(HubFile(path, url, PurePosixPath(listing["sha"]).name, size, checksum))
        return files


def download(files: Sequence[HubFile], folder: Path, *, on_progress: Callable[[float], None]) -> None:
    """Fetch what `folder` still lacks. A file has its own name only once it is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    total, done = sum(file.size_bytes for file in files) or 1, 0
    with _hub() as hub:
        for file in files:
            if not (folder / file.name).exists():
                partial = folder / f"{file.name}.{file.revision}.part"
                for received in _fetch(hub, file, partial):
                    on_progress((done + received) / total)
                _verify(file, partial)
                partial.replace(folder / file.name)
            done += file.size_bytes


@contextmanager
def _hub() -> Iterator[httpx2.Client]:
    headers = {"Accept-Encoding": "identity"}
    try:
        with httpx2.Client(base_url=settings.HUB_URL, headers=headers, follow_redirects=True, timeout=120) as client:
            yield client
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        raise (NotOnHubError if status in (401, 403, 404) else DownloadError)(f"The hub answered {status}.") from error
    except (httpx2.HTTPError, KeyError, ValueError) as error:
        raise DownloadError(f"The hub could not be read ({type(error).__name__}).") from error


def _fetch(hub: httpx2.Client, file: HubFile, partial: Path) -> Iterator[int]:
    """Append to `partial` until it is whole, yielding its size. Only attempts that get no further are counted."""
    partial.touch()
    pauses, furthest = iter(RETRY_PAUSES_S), partial.stat().st_size
    while (size := partial.stat().st_size) < file.size_bytes:
        try:
            with hub.stream("GET", file.url, headers={"Range": f"bytes={size}-"}) as response:
                resumed = response.raise_for_status().status_code == 206
                with partial.open("ab" if resumed else "wb") as target:
                    for block in response.iter_bytes():
                        target.write(block)
                        yield target.tell()
                    os.fsync(target.fileno())
        except httpx2.TransportError:
            pass
        except httpx2.HTTPStatusError as error:
            if error.response.status_code < 429:
                raise
        if partial.stat().st_size > furthest:
            pauses, furthest = iter(RETRY_PAUSES_S), partial.stat().st_size
        elif (pause_s := next(pauses, None)) is None:
            raise DownloadError(f"The download of {file.name} keeps breaking off.")
        else:
            time.sleep(pause_s)


def _verify(file: HubFile, partial: Path) -> None:
    with partial.open("rb") as content:
        intact = not file.sha256 or hashlib.file_digest(content, "sha256").hexdigest() == file.sha256
    if not intact or partial.stat().st_size != file.size_bytes:
        partial.unlink()
        raise DownloadError(f"{file.name} arrived damaged.")
