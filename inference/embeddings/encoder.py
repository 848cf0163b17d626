import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from inference.embeddings.files import TOKENIZER

_MAX_TOKENS = 128  # What the model was trained on.
_MAX_CHARACTERS = 1500
_BATCH = 16
_REMEMBERED = 200
# XLM-R's vocabulary is SentencePiece's with these in front, which moves every other id up by one.
_START, _END, _UNKNOWN = 0, 2, 3


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._pieces = SentencePieceProcessor(model_file=str(folder / TOKENIZER))
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=2, intra_threads=1)
        self._latest: dict[int, Future[NDArray[np.float32]]] = {}
        # Of the model's two threads, one is always left for a turn.
        self._in_bulk = threading.Lock()

    def encode_one(self, text: str) -> NDArray[np.float32]:
        """Memory and the library both look up a turn's message, which is encoded once."""
        latest = self._latest = self._latest if len(self._latest) < _REMEMBERED else {}
        mine: Future[NDArray[np.float32]] = Future()
        if (vector := latest.setdefault(hash(text), mine)) is mine:
            try:
                mine.set_result(self._run([text]))
            except Exception as error:
                mine.set_exception(error)
        return vector.result().copy()

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Indexing meets the messages that turns have just looked up."""
        known = {text: vector.result()[0] for text in texts if (vector := self._latest.get(hash(text)))}
        if new := [text for text in texts if text not in known]:
            with self._in_bulk:
                known |= zip(new, self._run(new), strict=True)
        return np.stack([known[text] for text in texts])

    def _run(self, texts: Sequence[str]) -> NDArray[np.float32]:
        ids = [self._ids(text) for text in texts]
        # Texts of like length go together, so that little is spent on padding.
        order = sorted(range(len(ids)), key=lambda index: len(ids[index]))
        means: dict[int, NDArray[np.float32]] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            states = np.asarray(self._model.forward_batch([ids[index] for index in batch]).last_hidden_state)
            means |= {index: state[: len(ids[index])].mean(axis=0) for index, state in zip(batch, states, strict=True)}
        vectors = np.stack([means[index] for index in range(len(ids))])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)

    def _ids(self, text: str) -> list[int]:
        pieces = self._pieces.encode(text[:_MAX_CHARACTERS].encode(errors="replace"))[: _MAX_TOKENS - 2]
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]
