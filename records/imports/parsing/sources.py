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

_OFFERED = ("utf_8", "gb18030", "cp1252", "big5", "cp932")
_TRIED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "gb2312", "cp1252"]


@dataclass
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    options: Options

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            head = stream.read(CHUNK_CHARS)
        # Up to a separator, and an even count of bytes, so that no character is cut in two.
        end = max(map(head.rfind, b"\n,>"))
        return head[: end + end % 2] if len(head) == CHUNK_CHARS and end > 0 else head

    @cached_property
    def encoding(self) -> str:
        if chosen := self.options.answers.get("encoding"):
            return chosen
        matches = from_bytes(self.head, cp_isolation=_TRIED, threshold=1)
        if (best := matches.best()) is None:
            raise RefusedError(Refusal.UNKNOWN)
        # Rare Chinese characters that read as well in another encoding: "müde" in cp1252 is also "m黡e".
        if best.could_be_from_charset == ["gb18030"] and sum(one.chaos == best.chaos for one in matches) > 1:
            _ask_for_encoding(next((line for line in self.head.splitlines() if not line.isascii()), self.head))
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
                start = max(error.object.rfind(b"\n", 0, error.start) + 1, error.start - 60)
                _ask_for_encoding(error.object[start:].partition(b"\n")[0])


def _ask_for_encoding(line: bytes) -> NoReturn:
    preview = [[line[:200].decode(name, errors="replace").strip()] for name in _OFFERED]
    raise AmbiguousError(Doubt.ENCODING, [Choice("encoding", "", _OFFERED)], preview) from None
