"""The patterns in `data/`, and folded text that remembers how it was typed."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from language.dictation import as_meant
from language.script import fold

# Stands in for text that has been read, so that positions hold and nothing is read twice.
BLANK = "\x00"
_PHRASES: dict[str, list[str]] = {
    name: patterns
    for source in ("common", "reminders", "medicines")
    for name, patterns in tomllib.loads(files(__package__).joinpath(f"data/{source}.toml").read_text("utf-8")).items()
}


def source_of(name: str) -> str:
    """A list's patterns as one, with each `{other}` list in it filled in."""
    return re.sub(r"\{([a-z_]+)\}", lambda other: source_of(other[1]), f"(?:{'|'.join(_PHRASES[name])})")


@cache
def phrase(name: str) -> re.Pattern[str]:
    return re.compile(source_of(name))


class Sentence:
    """`rest` is the folded text, less what has been taken from it."""

    def __init__(self, text: str) -> None:
        typed = as_meant(re.sub(r"[^\S\n]+", " ", text.replace(BLANK, "")).strip(), about="reminders")
        self.folded = self.rest = fold(typed)
        spellings = (typed, unicodedata.normalize("NFKC", typed), self.folded)
        self._typed = next(spelling for spelling in spellings if len(spelling) == len(self.folded))

    def has(self, name: str) -> bool:
        return phrase(name).search(self.rest) is not None

    def take(self, name: str) -> list[re.Match[str]]:
        matches = list(phrase(name).finditer(self.rest))
        for match in matches:
            self.blank(*match.span())
        return matches

    def blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + BLANK * (end - start) + self.rest[end:]

    def as_typed(self, start: int = 0, end: int | None = None) -> str:
        """What is left of that stretch, in the user's own spelling."""
        pairs = zip(self._typed[start:end], self.rest[start:end], strict=True)
        text = " ".join("".join(" " if left == BLANK else typed for typed, left in pairs).split())
        return re.sub(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff\d])| (?=[,，])", "", text).strip(
            " ,，.。;；:：!！?？、-~"
        )

    @property
    def is_used_up(self) -> bool:
        """Whether only politeness and small words are left."""
        return not re.search(r"\w", phrase("filler").sub("", self.rest))
