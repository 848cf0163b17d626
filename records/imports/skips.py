"""Counting what an import passes over, with a few examples of each reason."""

from collections import Counter, defaultdict
from typing import Any

from records.imports.parsing.results import Reason, Skip

_EXAMPLES = 5


class Skips:
    def __init__(self) -> None:
        self._counts: Counter[Reason] = Counter()
        self._examples: defaultdict[Reason, dict[str, int | None]] = defaultdict(dict)

    def add(self, skip: Skip) -> None:
        self._counts[skip.reason] += 1
        if skip.example and len(examples := self._examples[skip.reason]) < _EXAMPLES:
            examples.setdefault("".join(filter(str.isprintable, skip.example[:60])), skip.line)

    @property
    def total(self) -> int:
        """Of rows and values. Nobody knows how many a column or a file that was not read holds."""
        return self._counts.total() - self._counts[Reason.OTHER_COLUMN] - self._counts[Reason.OTHER_FILE]

    def as_json(self) -> list[dict[str, Any]]:
        """What the person could put right comes first."""
        return [
            {
                "reason": reason,
                "count": self._counts[reason],
                "examples": [{"text": text, "line": line} for text, line in self._examples[reason].items()],
            }
            for reason in Reason
            if reason in self._counts
        ]
