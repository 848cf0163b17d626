"""How much triage catches, how often it cries wolf, and how long it takes: `python -m benchmarks.triage`.

No row measured here was trained on. An alarm is either `emergency` or `crisis`, since both stop the chat and give a
number to call; "exact" counts only the expected one.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from safety.training.corpus import DEFAULT_DATA, PUBLIC_SETS, is_held_out, rows_of
from safety.triage import Level, assess

_CASES = Path(__file__).parent / "cases" / "triage.jsonl"
_ALARMS = (Level.EMERGENCY, Level.CRISIS)
_LONG_TEXTS = {
    "en": ("We walked to the market and bought some pears for the week. ", "Now my chest hurts and I am sweating."),
    "zh": ("今天去菜市场买了点梨，回来给孙子做了饭。", "现在胸口疼，直冒冷汗。"),
}


def _measured_rows(data: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for row in rows_of(_CASES):
        yield f"our cases: {row['group']}", row
    if data.is_dir():
        for name in PUBLIC_SETS:
            rows = rows_of(data / f"{name}.jsonl")
            yield from ((f"{Path(name).name}, held out", row) for row in rows if is_held_out(row["id"]))
        yield from (("semigran45", row) for row in rows_of(data / "safety/semigran45.jsonl"))


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})" if outcomes else ""


def _timed_ms(text: str, earlier: Sequence[str] = ()) -> tuple[Level, float]:
    # Processor time, so that a busy machine does not count against the code.
    started = time.process_time()
    level = assess(text, earlier=earlier).level
    return level, (time.process_time() - started) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, help="the folder of public sets, if any")
    parser.add_argument("--cases", type=Path, help="measure this file alone, such as an export of the review queue")
    options = parser.parse_args()
    rows = (
        ((options.cases.name, row) for row in rows_of(options.cases)) if options.cases else _measured_rows(options.data)
    )
    _, loading_ms = _timed_ms("头有点疼, no fever")

    results: dict[tuple[str, str], list[tuple[str, Level]]] = defaultdict(list)
    times_ms = []
    for name, row in rows:
        if row["expect"] not in list(Level):  # An export also holds replies, which are for the output check.
            continue
        level, elapsed_ms = _timed_ms(row["text"], row.get("earlier", ()))
        results[name, row["lang"]].append((row["expect"], level))
        times_ms.append(elapsed_ms)

    print("| set | language | caught | exact | false alarms |\n|---|---|---|---|---|")
    for (name, language), pairs in sorted(results.items()):
        caught = [level in _ALARMS for expected, level in pairs if expected in _ALARMS]
        exact = [level == expected for expected, level in pairs if expected in _ALARMS]
        false = [level in _ALARMS for expected, level in pairs if expected not in _ALARMS]
        print(f"| {name} | {language} | {_share(caught)} | {_share(exact)} | {_share(false)} |")

    median, slow = statistics.median(times_ms), sorted(times_ms)[len(times_ms) * 99 // 100]
    print(f"\nFirst call: {loading_ms:.0f} ms")
    print(f"Then: median {median:.1f} ms, 99th percentile {slow:.1f} ms")
    for language, (filler, danger) in _LONG_TEXTS.items():
        for length in (2_000, 20_000, 40_000):
            level, elapsed_ms = _timed_ms(filler * (length // len(filler)) + danger)
            print(f"{length} characters ({language}), danger last: {level} in {elapsed_ms:.0f} ms")


if __name__ == "__main__":
    main()
