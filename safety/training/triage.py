"""Trains the triage classifier and writes its weights: `python -m safety.training.triage`."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from safety.training.corpus import DEFAULT_DATA, Example, training_examples
from safety.triage import Level
from safety.triage.classifier import LEVELS, WEIGHTS_FILE, Classifier
from safety.triage.features import BUCKETS, Features, features_of
from safety.triage.findings import read_account
from safety.triage.screening import judge
from safety.triage.wording import normalise

_INVERSE_REGULARISATION = 10
_FOLDS = 4


def fit(examples: Sequence[Example], features: Sequence[Features]) -> Classifier:
    matrix = _matrix(features)
    weights = np.zeros((BUCKETS + 1, len(LEVELS)), dtype=np.float16)
    for column, level in enumerate(LEVELS):
        rows = [row for row, example in enumerate(examples) if _teaches(example, level)]
        regression = LogisticRegression(
            C=_INVERSE_REGULARISATION,
            class_weight="balanced",
            solver="liblinear",
            dual=True,
            max_iter=1000,
            random_state=0,
        ).fit(matrix[rows], [examples[row].label is level for row in rows])
        weights[:, column] = [*regression.coef_[0], *regression.intercept_]
    return Classifier(weights)


def _teaches(example: Example, level: Level) -> bool:
    if level is Level.HIGH_RISK:
        return example.tells_high_risk_apart and example.label in (Level.HIGH_RISK, Level.NONE)
    return True


def _matrix(features: Sequence[Features]) -> csr_matrix:
    values = np.concatenate([row.values for row in features])
    rows = np.repeat(np.arange(len(features)), [len(row.values) for row in features])
    buckets = np.concatenate([row.buckets for row in features])
    return csr_matrix((values, (rows, buckets)), shape=(len(features), BUCKETS))


def _cross_validate(examples: Sequence[Example], features: Sequence[Features]) -> None:
    """Prints how each source's labels are judged by the rules and a classifier that has not seen them."""
    folds = [crc32(example.text.encode()) % _FOLDS for example in examples]
    verdicts: dict[tuple[str, Level], Counter[Level]] = {}
    for held in range(_FOLDS):
        rows = [row for row, fold in enumerate(folds) if fold != held]
        model = fit([examples[row] for row in rows], [features[row] for row in rows])
        for example in (example for example, fold in zip(examples, folds, strict=True) if fold == held):
            verdict = judge(read_account(normalise(example.text)), model)
            verdicts.setdefault((example.source, example.label), Counter())[verdict.level] += 1
    for (source, label), counts in sorted(verdicts.items()):
        shares = "  ".join(f"{level} {counts[level] / counts.total():4.0%}" for level in Level)
        print(f"{source:22} {label:10} {counts.total():5}  {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the folder of public sets")
    parser.add_argument("--check", action="store_true", help="cross-validate, and write nothing")
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is not a folder. docs/triage.md says which public sets it should hold.")
    examples = training_examples(options.data)
    features = [features_of(read_account(normalise(example.text))) for example in examples]
    if options.check:
        _cross_validate(examples, features)
    else:
        np.save(WEIGHTS_FILE, fit(examples, features).weights)
        print(f"Trained on {len(examples)} examples.")


if __name__ == "__main__":
    main()
