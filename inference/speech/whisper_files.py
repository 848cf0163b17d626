"""Where the Whisper model lives, and how it gets there."""

import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from inference.hub import NotOnHubError, download, find_files
from inference.local.locks import locked

# A repository holds either the original weights or a conversion that is ready to load.
_FILES = ["*config.json", "tokenizer.json", "model.safetensors", "model.bin", "vocabulary.*"]


def obtain(name: str, *, on_progress: Callable[[float], None]) -> Path:
    """The model's folder, downloaded and converted unless it is there. A download that broke off is resumed."""
    if name.startswith(("/", "~", ".")) or Path(name).is_dir():
        # Left without a tokenizer or a folder, faster-whisper would go to the hub for one.
        (Path(name).expanduser() / "tokenizer.json").stat()
        return Path(name).expanduser()
    repository = name if "/" in name else f"openai/whisper-{name}"
    target = Path(settings.CACHE_DIR) / "models" / repository
    # Other data folders share the cache, and one of them may be at this very work.
    with locked(target.with_name(f"{target.name}.lock")):
        if not target.is_dir():
            _build(repository, target, on_progress)
    return target


def _build(repository: str, target: Path, on_progress: Callable[[float], None]) -> None:
    from inference.speech.conversion import write_whisper

    on_progress(0)
    workshop = target.with_name(f"{target.name}.download")
    files = find_files(repository, _FILES)
    if not {"model.bin", "model.safetensors"} & {file.name for file in files}:
        raise NotOnHubError(f"{repository} has neither model.bin nor model.safetensors.")
    download(files, workshop, on_progress=on_progress)
    on_progress(1)
    if (workshop / "model.bin").exists():
        workshop.replace(target)
    else:
        write_whisper(workshop, workshop / "built")
        (workshop / "built").replace(target)
        shutil.rmtree(workshop)
