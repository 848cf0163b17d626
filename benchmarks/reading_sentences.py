"""How many sentences store exactly the right readings with no model, how many store a wrong one, and how quickly.

python -m benchmarks.reading_sentences [--show-errors] [CASES.jsonl ...]
"""

import argparse
import json
import statistics
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from records.understanding import read_statement
from records.understanding.results import StatedReading
from records.units import UnitChoices

_HELD_OUT = Path(__file__).parent / "cases" / "readings.jsonl"
_NOW = datetime(2026, 12, 25, 21, 30, tzinfo=ZoneInfo("Asia/Shanghai"))
_TOLERANCE = 0.05  # Expected values are rounded, in stored units.
_LONG_MESSAGES = {
    "prose": "I have been feeling rather tired since the weekend. ",
    "Chinese prose": "我这两天感觉不太舒服，想问问你该怎么办。",
    "nothing but readings": "昨天血压135/85，",
}


@dataclass(frozen=True)
class _Outcome:
    case: dict[str, Any]
    wrong: list[StatedReading]
    missed: int
    time_ms: float


def _is_expected(reading: StatedReading, expected: dict[str, Any]) -> bool:
    is_close = abs(float(reading.value) - expected["value"]) <= _TOLERANCE
    return is_close and (reading.metric, (reading.day - _NOW.date()).days) == (expected["metric"], expected["day"])


def _timed(text: str) -> tuple[tuple[StatedReading, ...], float]:
    started = time.process_time()
    readings = read_statement(text, now=_NOW, units=UnitChoices()).readings
    return readings, (time.process_time() - started) * 1000


def _run(case: dict[str, Any]) -> _Outcome:
    readings, time_ms = _timed(case["text"])
    missing, wrong = list(case["expect"]), []
    for reading in readings:
        if match := next((expected for expected in missing if _is_expected(reading, expected)), None):
            missing.remove(match)
        else:
            wrong.append(reading)
    return _Outcome(case, wrong, len(missing), time_ms)


def _report(label: str, outcomes: list[_Outcome]) -> None:
    right = sum(not outcome.wrong and not outcome.missed for outcome in outcomes)
    wrong, total = sum(bool(outcome.wrong) for outcome in outcomes), len(outcomes)
    median_ms = statistics.median(outcome.time_ms for outcome in outcomes)
    print(
        f"  {label}: exactly right {right}/{total} ({right / total:.1%}), "
        f"something wrong stored {wrong}/{total} ({wrong / total:.1%}), median processor time {median_ms:.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[_HELD_OUT])
    parser.add_argument("--show-errors", action="store_true", help="cases that you look at are no longer unseen")
    options = parser.parse_args()
    print(f"first message, which loads the word lists: {_timed('昨晚 slept 7 hours')[1]:.0f} ms")
    for path in options.files:
        outcomes = [_run(json.loads(line)) for line in path.read_text("utf-8").splitlines()]
        print(path.name)
        for language in sorted({outcome.case["lang"] for outcome in outcomes}):
            _report(language, [outcome for outcome in outcomes if outcome.case["lang"] == language])
        _report("all", outcomes)
        for outcome in outcomes if options.show_errors else ():
            if outcome.wrong or outcome.missed:
                stored = [f"{reading.metric} {reading.value} on {reading.day}" for reading in outcome.wrong]
                print(f"    {outcome.case['text']!r} missed {outcome.missed}, wrong {stored}")
    for name, sentence in _LONG_MESSAGES.items():
        times = [f"{size:,} characters {_timed((sentence * size)[:size])[1]:.0f} ms" for size in (2_000, 20_000)]
        print(f"{name}: {', '.join(times)}")


if __name__ == "__main__":
    main()
