"""The word lists of `data/calendar.toml`, each as a mapping from a word to its meaning."""

import tomllib
from importlib.resources import files

from language.vocabulary import meanings

_TABLES = tomllib.loads(files("language").joinpath("data/calendar.toml").read_text("utf-8"))


def _numbered(table: str) -> dict[str, int]:
    return {word: int(key) for word, key in meanings(_TABLES[table]).items()}


DAYS = _numbered("day")
WEEKDAYS = _numbered("weekday")
MONTHS = _numbered("month")
SEASONS = _numbered("season")
LATELY = _numbered("lately")
DAYS_WITH_PARTS = meanings(_TABLES["day_and_part"])
PARTS = meanings(_TABLES["part"])
LENGTHS = meanings(_TABLES["length"])
ALWAYS = meanings(_TABLES["always"])
WEEKDAY_SETS = meanings(_TABLES["weekdays"])
