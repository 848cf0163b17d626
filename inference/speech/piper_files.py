"""Where Piper's voices live, and how they get there."""

from pathlib import Path

import httpx2
from django.conf import settings

from inference.hub import DownloadError, HubFile, download
from inference.local.locks import locked

_REPOSITORY = "rhasspy/piper-voices"


def is_there(voice: str) -> bool:
    return all((_folder() / name).is_file() for name in _names(voice))


def obtain(voice: str) -> Path:
    """The model of a voice such as `en_US-john-medium`, with its settings beside it. Downloaded if need be."""
    with locked(_folder() / f"{voice}.lock"):
        if not is_there(voice):
            download([_describe(voice, name) for name in _names(voice)], _folder(), on_progress=lambda share: None)
    return _folder() / f"{voice}.onnx"


def _folder() -> Path:
    return Path(settings.CACHE_DIR) / "models" / _REPOSITORY


def _names(voice: str) -> list[str]:
    return [f"{voice}.onnx.json", f"{voice}.onnx"]


def _describe(voice: str, name: str) -> HubFile:
    """Asks about the one file, since the repository's listing runs to thousands."""
    url = f"/{_REPOSITORY}/resolve/main/{voice[:2]}/{voice.replace('-', '/')}/{name}"
    try:
        answer = httpx2.head(
            settings.HUB_URL + url, headers={"Accept-Encoding": "identity"}, follow_redirects=True, timeout=120
        )
        size_bytes = int(answer.raise_for_status().headers["Content-Length"])
    except (httpx2.HTTPError, KeyError) as error:
        raise DownloadError(f"The hub did not serve {name}.") from error
    # The hub gives a large file's SHA-256 before it redirects to its storage.
    tag = [*answer.history, answer][0].headers.get("X-Linked-Etag", "").strip('"')
    checksum = tag if len(tag) == 64 and tag.isalnum() else ""
    return HubFile(name, url, checksum or "main", size_bytes, checksum)
