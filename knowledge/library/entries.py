import hashlib
from dataclasses import astuple, dataclass

from inference.messages import estimate_tokens
from language.script import Language
from language.sentences import split_sentences

# About what the embedding model reads of a text.
_PASSAGE_TOKENS = 130
_LONGEST_SENTENCE = 600


class RefusedError(Exception):
    """The library stays as it was. The message tells the operator why."""


@dataclass(frozen=True)
class Entry:
    """A topic as a file gives it."""

    key: str
    kind: str
    language: Language
    title: str
    text: str
    other_names: tuple[str, ...] = ()
    url: str = ""
    further_reading: str = ""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(astuple(self)).encode()).hexdigest()


def in_pieces(text: str, *, tokens: int = _PASSAGE_TOKENS) -> list[str]:
    """Whole sentences, unless one is endless."""
    pieces, room = [""], tokens
    for sentence in split_sentences(text):
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            part = sentence[start : start + _LONGEST_SENTENCE]
            if (size := estimate_tokens(part)) > room:
                pieces.append("")
                room = tokens
            pieces[-1] += part
            room -= size
    return [piece.strip() for piece in pieces if piece.strip()]
