"""A logistic regression for each level, for the wordings that no rule foresaw. `safety.training` makes its weights."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from language.script import Language
from safety.phrases import TRIAGE
from safety.triage.assessment import Level
from safety.triage.features import Features

LEVELS = (Level.CRISIS, Level.EMERGENCY, Level.HIGH_RISK)
WEIGHTS_FILE = TRIAGE.folder / "weights.npy"


@dataclass(frozen=True)
class Classifier:
    weights: NDArray[np.float16]
    """A column for each of LEVELS; a row for each bucket, then one of intercepts."""

    def levels_for(self, features: Features, language: Language) -> list[Level]:
        """The levels whose threshold is passed, the likeliest first."""
        logits = features.values @ self.weights[features.buckets].astype(np.float32) + self.weights[-1]
        chances = dict(zip(LEVELS, 1 / (1 + np.exp(-logits)), strict=True))
        passed = [level for level in LEVELS if chances[level] >= _threshold(level, features, language)]
        return sorted(passed, key=lambda level: -chances[level])


def _threshold(level: Level, features: Features, language: Language) -> float:
    thresholds: dict[str, float] = TRIAGE.read("thresholds.toml")[level]
    applies = {language: True, "unsupported": level not in features.supported, "detailed": features.is_detailed}
    return max(threshold for name, threshold in thresholds.items() if applies.get(name))


@cache
def trained() -> Classifier:
    return Classifier(np.load(WEIGHTS_FILE, allow_pickle=False))
