"""Where the embedding model lives, and how it gets there."""

import shutil
from pathlib import Path

from django.conf import settings

from inference.hub import download, find_files
from inference.local.locks import locked

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TOKENIZER = "sentencepiece.bpe.model"


def folder() -> Path:
    if settings.EMBEDDING_MODEL:
        return Path(settings.EMBEDDING_MODEL).expanduser()
    return Path(settings.CACHE_DIR) / "models" / DEFAULT_MODEL


def is_there() -> bool:
    return all((folder() / name).is_file() for name in ("model.bin", TOKENIZER))


def failure_mark() -> Path:
    """A file that exists while the last attempt to fetch the model has failed."""
    return Path(settings.DATA_DIR) / "embedding-model-failed"


def obtain() -> None:
    """Download and build the default model, unless it is there. A download that broke off is resumed."""
    from inference.embeddings.conversion import write_encoder

    target = folder()
    # Other data folders share the cache, and one of them may be at this very work.
    with locked(target.with_suffix(".lock")):
        if is_there():
            return
        workshop = target.with_suffix(".download")
        sources = find_files(DEFAULT_MODEL, ["config.json", "model.safetensors", TOKENIZER])
        download(sources, workshop, on_progress=lambda share: None)
        write_encoder(workshop, workshop / "built")
        shutil.rmtree(target, ignore_errors=True)
        (workshop / "built").replace(target)
        shutil.rmtree(workshop)
