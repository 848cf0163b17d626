"""How the writer of a message seems to feel, judged by its words."""

import re
from functools import cache

from archives.understanding.wordlists import read_list
from language.script import fold
from language.vocabulary import any_of, meanings


def feeling_in(text: str) -> int:
    """From -2, very low, to 2, very glad. Most messages show no feeling, and get 0."""
    text = fold(text[:2000])
    words, denial, strengths = _lexicon()
    found = []
    for match in words.finditer(text):
        strength = int(strengths[match[0]])
        if not denial.search(text[max(0, match.start() - 30) : match.start()]):
            found.append(strength)
        elif strength > 0:
            found.append(-1)
    return round(sum(found) / len(found)) if found else 0


@cache
def _lexicon() -> tuple[re.Pattern[str], re.Pattern[str], dict[str, str]]:
    lists = read_list("feelings")
    strengths = meanings(lists["strength"])
    return re.compile(rf"(?:(?<![a-z])|(?![a-z])){any_of(strengths)}"), re.compile(lists["denial"]), strengths
