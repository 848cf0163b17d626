"""Sentence vectors that put Chinese and English in one space. Callers must work without them too."""

import threading
import time
from collections.abc import Sequence
from typing import Literal

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from inference.embeddings import files
from inference.embeddings.loading import Holder

__all__ = ["DIMENSIONS", "as_text", "embed", "embed_ahead", "keep_loaded", "model_name", "status"]

DIMENSIONS = 384

_holder = Holder()


def model_name() -> str:
    """To be stored with each vector: those of different models cannot be compared."""
    return files.folder().name


def status() -> Literal["ready", "preparing", "unavailable", "off"]:
    if settings.EMBEDDING_MODEL == "off":
        return "off"
    if files.is_there():
        return "unavailable" if _holder.has_failed(files.folder()) else "ready"
    return "unavailable" if settings.EMBEDDING_MODEL or files.failure_mark().exists() else "preparing"


def embed(texts: Sequence[str]) -> NDArray[np.float32] | None:
    """A unit vector for each text's first 128 tokens, or None while there is no model. It never downloads."""
    if status() != "ready" or not (encoder := _holder.encoder(files.folder())):
        return None
    if len(texts) == 1:
        return encoder.encode_one(texts[0])
    return encoder.encode(texts) if texts else np.empty((0, DIMENSIONS), dtype=np.float32)


def as_text(vector: NDArray[np.float32]) -> str:
    """As pgvector reads it. Five places are all that half precision keeps."""
    return "[" + ",".join(f"{value:.5f}" for value in vector.tolist()) + "]"


def embed_ahead(text: str) -> None:
    """Starts on a text that `embed` is about to be asked for. The model runs on another core meanwhile."""
    threading.Thread(target=embed, args=[[text]], name="embed-ahead", daemon=True).start()


def keep_loaded() -> None:
    """Load the model as soon as it is there, and keep it: a turn cannot wait for that."""

    def keep() -> None:
        while True:
            embed([])
            time.sleep(2)

    threading.Thread(target=keep, name="embeddings", daemon=True).start()
