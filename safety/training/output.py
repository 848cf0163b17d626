"""Trains the output check's classifier on the model-written sentences in replies/, where a file's name is its label.

python -m safety.training.output [--education MEDLINEPLUS_TOPICS.jsonl]

The committed weights also count every other MedlinePlus summary as safe. The rest are left for measuring.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from language.sentences import split_sentences
from safety.output.classifier import SAFE, WEIGHTS, feature_value, features
from safety.output.terms import tag_terms

_EXAMPLES = Path(__file__).parent / "replies"
# There is far more education than there are examples, and it is not worded as a reply is.
_EDUCATION_WEIGHT = 0.15
_SMALLEST_WEIGHT = 0.25


def _examples() -> list[tuple[str, str, float]]:
    files = sorted(_EXAMPLES.glob("*/*.txt"))
    return [(line, file.stem, 1.0) for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def _education(file: Path) -> list[tuple[str, str, float]]:
    summaries = [json.loads(line)["summary"] for line in file.read_text(encoding="utf-8").splitlines()[1::2]]
    return [(sentence, SAFE, _EDUCATION_WEIGHT) for summary in summaries for sentence in split_sentences(summary)]


def _train(examples: list[tuple[str, str, float]]) -> None:
    sentences, labels, importance = zip(*examples, strict=True)
    present = [features(tag_terms(sentence).text) for sentence in sentences]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([dict.fromkeys(names, feature_value(names)) for names in present])
    model = LogisticRegression(C=40, max_iter=300).fit(matrix, labels, sample_weight=importance)
    rows = [
        f"{json.dumps(name, ensure_ascii=False)}:{json.dumps(row.round(1).tolist(), separators=(',', ':'))}"
        for name, row in zip(vectorizer.feature_names_, model.coef_.T, strict=True)
        if abs(row).max() >= _SMALLEST_WEIGHT
    ]
    kinds, bias, weights = model.classes_.tolist(), model.intercept_.round(2).tolist(), ",\n".join(rows)
    WEIGHTS.write_text(f'{{"kinds":{json.dumps(kinds)},"bias":{bias},"weights":{{\n{weights}\n}}}}\n', encoding="utf-8")
    print(f"{len(rows)} features from {dict(Counter(labels))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--education", type=Path)
    education = parser.parse_args().education
    _train(_examples() + (_education(education) if education else []))
