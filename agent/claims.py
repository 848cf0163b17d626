"""Notices a model saying that it saved something, so that the gate can hold it to the receipts."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from language.script import fold


def claims_a_write(sentence: str) -> bool:
    folded = fold(sentence)
    return bool(_pattern("claims").search(folded)) and not _pattern("except").search(folded)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    patterns = tomllib.loads(files("agent").joinpath("data/claims.toml").read_text("utf-8"))[name]
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))
