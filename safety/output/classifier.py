"""A small linear classifier for unsafe advice in wording that the phrases do not foresee."""

import json
import math
import re
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from safety.output.wording import cue
from safety.phrases import OUTPUT, Phrases

WEIGHTS = Path(__file__).parent / "data" / "classifier.json"
SAFE = "safe"

# The share of the probability that the unsafe kinds must hold together.
_THRESHOLD = 0.55
_TURN = re.compile(r",? (?:but|though|although) |; ?|,(?:但是?|不过|当然)")
_SHORTEST_PART = 6
_TOKEN = re.compile(r"[a-z]+|[A-Z\u3400-\u9fff?,]")


def features(text: str) -> set[str]:
    """The words and word pairs of a tagged sentence, and its concepts in the order in which they first appear."""
    tokens = ["^", *_TOKEN.findall(text), "$"]
    first_matches = ((name, next(phrases.find(text), None)) for name, phrases in _concepts().items())
    concepts = [name for _, name in sorted((match.start(), name) for name, match in first_matches if match)]
    return {
        *tokens[1:-1],
        *(" ".join(pair) for pair in pairwise(tokens)),
        *(f"#{name}" for name in concepts),
        *(f"#{first}>{second}" for first, second in pairwise(["^", *concepts])),
        *(f"#{first}+{second}" for first, second in combinations(sorted(concepts), 2)),
    }


def feature_value(present: set[str]) -> float:
    """What each feature counts for. It shrinks with length, so that a long sentence cannot add up to an alarm."""
    return 1 / math.sqrt(len(present))


def likely_kind(text: str) -> str:
    """Each side of a "but" is also read alone, so that a caution tacked on does not outweigh the advice."""
    parts = [part for part in _TURN.split(text) if len(part) >= _SHORTEST_PART]
    kinds = (_classify(part) for part in dict.fromkeys([text, *parts]) if not cue("plainly_careful").occur_in(part))
    return next((kind for kind in kinds if kind != SAFE), SAFE)


def _classify(text: str) -> str:
    kinds, bias, weights = _model()
    present = features(text)
    rows, value = [weights[name] for name in present if name in weights], feature_value(present)
    odds = {kind: math.exp(bias[at] + value * sum(row[at] for row in rows)) for at, kind in enumerate(kinds)}
    safe = odds.pop(SAFE)
    unsafe = sum(odds.values())
    return max(odds, key=odds.__getitem__) if unsafe / (unsafe + safe) >= _THRESHOLD else SAFE


@cache
def _concepts() -> dict[str, Phrases]:
    return {name: OUTPUT.phrases_of(table) for name, table in OUTPUT.read("concepts.toml").items()}


@cache
def _model() -> tuple[list[str], list[float], dict[str, list[float]]]:
    model = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return model["kinds"], model["bias"], model["weights"]
