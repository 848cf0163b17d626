"""Finds the local model's GGUF file: on disk, on the hub, or by building it."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from inference.hub import NotOnHubError, download, find_files
from inference.local.locks import locked
from inference.local.state import Record, State

DEFAULT_MODEL = "unsloth/Qwen3-4B-Instruct-2507-GGUF"
FALLBACK_MODEL = "HuggingFaceTB/SmolLM3-3B"

_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(:(?P<quantization>\w+))?", re.ASCII)
_BUILDABLE = re.compile(r".*/SmolLM[23]-(?!.*GGUF)", re.IGNORECASE)
_SOURCES = ["*.json", "*.jinja", "model*.safetensors"]
_BUILT_SHARE = 0.35  # Of the sources' size.

Report = Callable[[Record], None]


class NoRoomError(Exception):
    def __init__(self, needed_bytes: int) -> None:
        self.needed_bytes = needed_bytes


def obtain_weights(name: str, report: Report) -> Path:
    """`name` is a GGUF path, `owner/repository[:QUANTIZATION]`, or empty for the default."""
    if name.lower().endswith(".gguf"):
        return Path(name).expanduser().resolve(strict=True)
    if name:
        return _obtain(name, report)
    if _cached(FALLBACK_MODEL).exists() and not _cached(DEFAULT_MODEL).exists():
        return _cached(FALLBACK_MODEL)
    try:
        return _obtain(DEFAULT_MODEL, report)
    except NotOnHubError:
        return _obtain(FALLBACK_MODEL, report)


def _cached(name: str) -> Path:
    owner, _, model = name.replace(":", "-").partition("/")
    return Path(settings.CACHE_DIR) / "models" / owner / f"{model}.gguf"


def _obtain(name: str, report: Report) -> Path:
    if not (parts := _HUB_NAME.fullmatch(name)):
        raise NotOnHubError(f"{name} is neither a GGUF file nor a name on the hub.")
    target = _cached(name)
    if not target.exists():
        # Other data folders share the cache, and one of them may be at this very work.
        with locked(target.with_suffix(".lock")):
            if not target.exists():
                _make(parts["repository"], parts["quantization"] or "Q4_K_M", target, report)
    return target


def _make(repository: str, quantization: str, target: Path, report: Report) -> None:
    building = bool(_BUILDABLE.match(repository))
    files = find_files(repository, _SOURCES) if building else find_files(repository, [f"*{quantization}.gguf"])[:1]
    if not files:
        raise NotOnHubError(f"{repository} has no {quantization} GGUF file.")
    model, size = target.stem, sum(file.size_bytes for file in files)
    workshop = target.with_suffix(".download")
    needed = int(size * (1 + _BUILT_SHARE * building)) - sum(path.stat().st_size for path in workshop.glob("*"))
    if shutil.disk_usage(target.parent).free < needed:
        raise NoRoomError(needed)

    report(Record(State.DOWNLOADING, model, 0, size))
    download(files, workshop, on_progress=lambda share: report(Record(State.DOWNLOADING, model, share, size)))
    result = workshop / files[0].name
    if building:
        from inference.local.conversion import write_gguf  # NumPy is needed only here.

        result = workshop / "built.gguf"
        write_gguf(workshop, result, on_progress=lambda share: report(Record(State.BUILDING, model, share)))
        with result.open("rb") as built:
            os.fsync(built.fileno())
    result.replace(target)
    shutil.rmtree(workshop)
