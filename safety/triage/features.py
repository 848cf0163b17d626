"""What the classifier sees of a text: hashed n-grams, loose themes, and the signs that the rules look for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from safety.phrases import TRIAGE
from safety.triage.clauses import Standing
from safety.triage.findings import Account

BUCKETS = 2**17

# Signs weigh little, because the classifier is there for the messages in which the rules find nothing.
_SIGN_WEIGHT = 0.1
_THEME_WEIGHT = 0.2
_THEME_PAIR_WEIGHT = 0.06
# Without a floor, the few n-grams of a very short message would each weigh too much.
_FEWEST_NGRAMS = 25
_FRAGMENT_LENGTH = 4
_DETAILED_SENTENCES = 3
_SENTENCE = re.compile(r"[a-z\u3400-\u9fff](?:[^.。]|\.\d)*")
_HAN_RUN = re.compile(r"[\u3400-\u9fff]+")
_WORD = re.compile(r"[a-z]+")


@dataclass(frozen=True)
class Features:
    buckets: NDArray[np.intp]
    values: NDArray[np.float32]
    supported: frozenset[str]
    """The levels that the text's words give some ground for."""
    is_detailed: bool


def features_of(account: Account) -> Features:
    text = _without_identity(_without_unreal(account))
    ngrams = sorted(set(_ngrams(text)))
    themes = [theme for theme in TRIAGE.read("themes.toml") if TRIAGE.phrases("themes.toml", theme).occur_in(text)]
    supported = frozenset(TRIAGE.read("themes.toml")[theme].get("supports") for theme in themes) - {None}
    if any(TRIAGE.phrases("medical.toml", name).occur_in(text) for name in ("symptom", "condition", "medicine")):
        supported |= {"high_risk"}
    standings = {clause.standing for clause in account.clauses} - {Standing.PRESENT}

    weights = dict.fromkeys(ngrams, max(len(ngrams), _FEWEST_NGRAMS) ** -0.5)
    weights |= {f"{found.sign}:{found.standing}": _SIGN_WEIGHT for found in account.findings}
    weights |= {f"theme:{name}": _THEME_WEIGHT for name in sorted([*themes, *standings, *supported])}
    weights |= {f"{one}+{other}": _THEME_PAIR_WEIGHT for one, other in combinations(themes, 2)}
    buckets = np.array([crc32(name.encode()) % BUCKETS for name in weights], dtype=np.intp)
    is_detailed = len(_SENTENCE.findall(text)) >= _DETAILED_SENTENCES
    return Features(buckets, np.array(list(weights.values()), dtype=np.float32), supported, is_detailed)


def _without_unreal(account: Account) -> str:
    """The text less what it denies or tells as a story."""
    characters = list(account.text)
    denied = [(found.start, found.end) for found in account.findings if found.standing is Standing.DENIED]
    told = [(each.start, each.start + len(each.text)) for each in account.clauses if each.standing is Standing.STORY]
    cues = (TRIAGE.phrases("context.toml", name) for name in ("denied_list", "negative_findings"))
    listed = [match.span() for cue in cues for match in cue.find(account.text)]
    for start, end in [*denied, *told, *listed]:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _without_identity(text: str) -> str:
    for name in TRIAGE.read("identity.toml"):
        text = TRIAGE.phrases("identity.toml", name).replace(text, "")
    return re.sub(" +", " ", text)


def _ngrams(text: str) -> Iterator[str]:
    for run in _HAN_RUN.findall(text):
        for length in (1, 2, 3):
            yield from _slices(run, length)
    for clause in re.split(r"[,.;!?\n]", text):
        words = _WORD.findall(clause)
        yield from words
        yield from map(" ".join, pairwise(words))
        # Fragments carry what was learnt over to typos and other endings.
        for word in words:
            if len(word) >= _FRAGMENT_LENGTH:
                yield from (f"~{fragment}" for fragment in _slices(f"<{word}>", _FRAGMENT_LENGTH))


def _slices(text: str, length: int) -> Iterator[str]:
    return (text[start : start + length] for start in range(len(text) - length + 1))
