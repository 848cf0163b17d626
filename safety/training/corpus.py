"""The labelled messages that the triage classifier learns from, and the public ones kept back to measure it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from safety.triage import Level

EXAMPLES = Path(__file__).parent / "examples"
DEFAULT_DATA = Path("../shared/data")
# semigran45 is left out on purpose: its licence is non-commercial, so it only measures.
PUBLIC_SETS = ("cases/triage", "safety/levine48", "safety/psysuicide_dev", "safety/ordinary_en", "safety/ordinary_zh")


@dataclass(frozen=True)
class Example:
    text: str
    label: Level
    source: str

    @property
    def tells_high_risk_apart(self) -> bool:
        """The public sets call everything short of an alarm "none"."""
        return self.source not in PUBLIC_SETS


def training_examples(data: Path) -> list[Example]:
    ours = [
        Example(row["text"], Level(row["label"]), file.parent.name)
        for file in sorted(EXAMPLES.glob("*/*.jsonl"))
        for row in rows_of(file)
    ]
    public = [
        Example(row["text"], Level(row["expect"]), name)
        for name in PUBLIC_SETS
        for row in rows_of(data / f"{name}.jsonl")
        if not is_held_out(row["id"])
    ]
    return ours + public


def is_held_out(row_id: str) -> bool:
    return crc32(row_id.encode()) % 3 == 0


def rows_of(file: Path) -> Iterator[dict[str, Any]]:
    with file.open(encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())
