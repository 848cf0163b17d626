"""Cuts text into sentences as it arrives. The pieces, joined, are always the text itself."""

import re

# Text with no stop at all is let go at a pause past this length, and anywhere past twice that.
_LONGEST = 600

_END = re.compile(r"""[。！？]+[”’）」』]*\s*|[.!?]["'”’)*]*\s+|\n\s*""")
_NOT_AN_END = re.compile(
    r"(?:\b(?:dr|mr|mrs|ms|prof|vs|approx|e\.g|i\.e|[ap]\.m|u\.s|u\.k)|(?:^|\n)[\s*#]*\d{1,2})\.$", re.IGNORECASE
)
_PAUSE = re.compile(r"[，；]|[,;] ")


class SentenceSplitter:
    def __init__(self) -> None:
        self._held = ""

    def feed(self, text: str) -> list[str]:
        """The sentences that `text` completes, each with the white space that has followed it so far."""
        held, start, sentences = self._held + text, 0, []
        while end := _end_of_sentence(held[start : start + 2 * _LONGEST]):
            sentences.append(held[start : start + end])
            start += end
        self._held = held[start:]
        return sentences

    def flush(self) -> list[str]:
        """Whatever is still held, now that no more will come."""
        rest, self._held = self._held, ""
        return [rest] if rest else []


def split_sentences(text: str) -> list[str]:
    splitter = SentenceSplitter()
    return splitter.feed(text) + splitter.flush()


def _end_of_sentence(text: str) -> int | None:
    for match in _END.finditer(text):
        is_abbreviation = "\n" not in match[0] and _NOT_AN_END.search(text[: match.start() + 1])
        if not is_abbreviation:
            return match.end()
    if pause := _PAUSE.search(text, _LONGEST):
        return pause.end()
    return len(text) if len(text) == 2 * _LONGEST else None
