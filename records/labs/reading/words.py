"""The word lists of `data/words.toml`, as patterns."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

WORDS = tomllib.loads((Path(__file__).parent / "data" / "words.toml").read_text(encoding="utf-8"))


def any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})"


def compiled(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(any_of(patterns), re.IGNORECASE)


REMARK = compiled(WORDS["remarks"])
IDENTITY = compiled([*WORDS["identity"], r"(?<![\d.])\d{8,}"])
