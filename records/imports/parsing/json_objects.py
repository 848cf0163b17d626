"""The objects in a JSON file, one at a time."""

from collections.abc import Iterator
from typing import IO, Any

import ijson

from records.imports.parsing.results import Refusal, RefusedError
from records.imports.parsing.sources import CHUNK_CHARS, MAX_ITEM_CHARS, Source

_DEEPEST = 60
_MOST_VALUES = 200_000


class _Utf8:
    """Text as ijson wants it, with a count of what the current object has taken."""

    def __init__(self, text: IO[str]) -> None:
        self.text, self.taken = text, 0

    def read(self, size: int) -> bytes:
        self.taken += size
        if self.taken > MAX_ITEM_CHARS:
            raise RefusedError(Refusal.BOMB)
        return self.text.read(size).encode()


def objects_in(source: Source) -> Iterator[dict[str, Any]]:
    """The items of a list, the entries of a FHIR bundle, or the object that a file or each of its lines is."""
    with source.text() as text:
        stream = _Utf8(text)
        events = ijson.basic_parse(stream, buf_size=CHUNK_CHARS, multiple_values=True, allow_comments=True)
        try:
            for event, _value in events:
                if event == "start_array":
                    yield from _items(events, stream)
                elif event == "start_map":
                    yield from _outer_object(events, stream)
        except (ijson.JSONError, ArithmeticError, SystemError):
            raise RefusedError(Refusal.DAMAGED) from None


def _items(events: Iterator[tuple[str, Any]], stream: _Utf8) -> Iterator[dict[str, Any]]:
    for event, value in events:
        if event == "end_array":
            return
        item, stream.taken = _build(event, value, events), 0
        if isinstance(item, dict):
            yield item


def _outer_object(events: Iterator[tuple[str, Any]], stream: _Utf8) -> Iterator[dict[str, Any]]:
    fields = {}
    for event, key in events:
        if event == "end_map":
            break
        event, value = next(events)
        if key == "entry" and event == "start_array":
            yield from _items(events, stream)
        else:
            fields[key] = _build(event, value, events)
    stream.taken = 0
    yield fields


def _build(event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    for _count in range(_MOST_VALUES):
        builder.event(event, value)
        depth += event.startswith("start_") - event.startswith("end_")
        if depth == 0:
            return builder.value
        if depth > _DEEPEST:
            break
        event, value = next(events)
    raise RefusedError(Refusal.BOMB)
