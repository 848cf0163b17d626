"""The one way out for a reply's text. What has passed here is what the user saw, and what is stored."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Protocol

from chat.events import EventWriter
from language.sentences import SentenceSplitter

_LONGEST_WAIT_S = 5
_later_sentences = threading.Lock()


class Review(Protocol):
    def __call__(self, sentence: str) -> str: ...

    def flush(self) -> str: ...


class ReplyGate:
    def __init__(self, events: EventWriter) -> None:
        self.text = ""
        self._events = events
        # Held back until more text follows, so that a reply neither starts nor ends with white space.
        self._space = ""

    def say(self, paragraph: str) -> None:
        """Shows words that our own code wrote."""
        self.break_paragraph()
        self.show(paragraph)
        self.break_paragraph()

    def break_paragraph(self) -> None:
        self._space = "\n\n"

    def show(self, piece: str) -> None:
        if not piece.strip():
            self._space += piece
            return
        shown = self._space + piece.rstrip() if self.text else piece.strip()
        self._space = piece[len(piece.rstrip()) :]
        self.text += shown
        self._events.emit({"type": "delta", "text": shown})

    def rewind(self, length: int = 0) -> None:
        """Withdraws everything past the first `length` characters."""
        if len(self.text) > length:
            kept, self.text = self.text[:length], ""
            self._events.emit({"type": "reset"})
            self.say(kept)


class ModelPassage:
    """The text of one model call. It reaches the gate in whole sentences, each only as `review` returns it."""

    def __init__(self, gate: ReplyGate, review: Review) -> None:
        self._gate = gate
        self._review = review
        self._start = len(gate.text)
        self._splitter = SentenceSplitter()
        gate.break_paragraph()

    @property
    def shown(self) -> str:
        return self._gate.text[self._start :].strip()

    def feed(self, text: str) -> None:
        self._release(self._splitter.feed(text))

    def finish(self) -> None:
        self._release(self._splitter.flush())
        self._gate.show(self._review.flush())

    def withdraw(self) -> None:
        self._splitter = SentenceSplitter()
        self._review.flush()
        self._gate.rewind(self._start)

    def _release(self, sentences: list[str]) -> None:
        for sentence in sentences:
            with _in_single_file() if self._gate.text else nullcontext():
                self._gate.show(self._review(sentence))


@contextmanager
def _in_single_file() -> Iterator[None]:
    """In a crowd, replies under way share one thread's worth of CPU, and leave the rest to those not yet begun."""
    has_turn = _later_sentences.acquire(timeout=_LONGEST_WAIT_S)
    try:
        yield
    finally:
        if has_turn:
            _later_sentences.release()
