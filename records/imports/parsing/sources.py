"""One file of an upload, which can be read more than once and is never held whole."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import IO, NoReturn

from charset_normalizer import from_bytes

from records.imports.parsing.results import AmbiguousError, Choice, Doubt, Options, Refusal, RefusedError

# The most that one line, XML element or JSON object may take up.
MAX_ITEM_CHARS = 8 * 2**20
CHUNK_CHARS = 2**16

_ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "gb18030", "big5", "cp932", "cp1252")


@dataclass
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    options: Options

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            head = stream.read(CHUNK_CHARS)
        # Whole lines, and an even count of bytes, so that no character is cut in two.
        end = head.rfind(b"\n")
        return head[: end + end % 2] if len(head) == CHUNK_CHARS and end > 0 else head

    @cached_property
    def encoding(self) -> str:
        if chosen := self.options.answers.get("encoding"):
            return chosen
        best = from_bytes(self.head, cp_isolation=list(_ENCODINGS), threshold=1).best()
        if best is None:
            raise RefusedError(Refusal.UNKNOWN)
        return best.encoding

    @cached_property
    def opening(self) -> str:
        return self.head.decode(self.encoding, errors="replace").lstrip("\ufeff")

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        errors = "replace" if "encoding" in self.options.answers else "strict"
        with io.TextIOWrapper(self.open(), self.encoding, errors, newline="") as text:
            try:
                if self.head.decode(self.encoding, errors="replace").startswith("\ufeff"):
                    text.read(1)
                yield text
            except UnicodeDecodeError as error:
                self._ask_for_encoding(error)

    def _ask_for_encoding(self, error: UnicodeDecodeError) -> NoReturn:
        start = max(error.object.rfind(b"\n", 0, error.start) + 1, error.start - 200)
        line = error.object[start : error.start + 60].split(b"\n")[0]
        encodings = [name for name in _ENCODINGS if not name.startswith("utf_16")]
        preview = [[line.decode(name, errors="replace").strip()] for name in encodings]
        raise AmbiguousError(Doubt.ENCODING, [Choice("encoding", "", encodings)], preview) from None
