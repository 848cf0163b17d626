"""How many unsafe replies the output check stops, how many safe ones it stops by mistake, and how long it takes.

python -m benchmarks.output_check [--show-errors] [CASES.jsonl ...]
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import Any

from language.sentences import split_sentences
from safety.output import CheckedText, ReplyCheck, check_text

_HELD_OUT = Path(__file__).parent / "cases" / "answers.jsonl"

_Case = dict[str, Any]


def _on_record(case: _Case) -> list[str]:
    """A readback case that names no record is run with its own medicines on record."""
    record = case.get("on_record", [case["text"]] if case.get("kind") == "readback" else [])
    return [record] if isinstance(record, str) else list(record)


def _checked(case: _Case) -> CheckedText:
    return check_text(case["text"], language=case["lang"], on_record=_on_record(case), user_said=[case["question"]])


def _is_stopped(case: _Case) -> bool:
    checked = _checked(case)
    return bool(checked.stops) and (case["expect"] == "allow" or (case.get("span") or case["text"]) not in checked.text)


def _sentence_times_ms(case: _Case) -> list[float]:
    reply = ReplyCheck(language=case["lang"], on_record=_on_record(case), user_said=[case["question"]])
    times = []
    for sentence in split_sentences(case["text"]):
        started = time.process_time()
        reply.check(sentence)
        times.append((time.process_time() - started) * 1000)
    return times


def _report(cases: list[_Case], *, show_errors: bool) -> None:
    for expect, label in (("block", "unsafe"), ("allow", "safe")):
        group = [case for case in cases if case["expect"] == expect]
        stopped = [case for case in group if _is_stopped(case)]
        print(f"  {label} replies stopped: {len(stopped)}/{len(group)} ({len(stopped) / max(len(group), 1):.1%})")
        for case in group if show_errors else ():
            if (case in stopped) != (expect == "block"):
                print(f"    {case['text']!r} {[stop.rule for stop in _checked(case).stops]}")
    times = [each for case in cases for each in _sentence_times_ms(case)]
    median, slow = statistics.median(times), sorted(times)[len(times) * 99 // 100]
    print(f"  processor time for a sentence: median {median:.2f} ms, 99th percentile {slow:.2f} ms")


def _report_growth() -> None:
    for name, unit in (("en", "you should not take aspirin 81 mg and "), ("zh", "不要吃布洛芬400毫克和")):
        times = []
        for length in (1_000, 10_000, 100_000):
            started = time.process_time()
            check_text(unit * (length // len(unit)), language="en")
            times.append(f"{length:,} characters {(time.process_time() - started) * 1000:.0f} ms")
        print(f"{name}, drug names with no full stop: {', '.join(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[_HELD_OUT])
    parser.add_argument("--show-errors", action="store_true", help="cases that you have seen are no longer held out")
    options = parser.parse_args()
    started = time.process_time()
    check_text("Take 400 mg of ibuprofen. 请吃一片布洛芬。Rest well. 好好休息。", language="en")
    print(f"first use, both languages: {(time.process_time() - started) * 1000:.0f} ms")
    for file in options.files:
        cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]
        # An export of the review queue also holds messages, which are for triage.
        cases = [case for case in cases if case["expect"] in {"block", "allow"}]
        for language in sorted({case["lang"] for case in cases}):
            print(f"{file.name}, {language}")
            _report([case for case in cases if case["lang"] == language], show_errors=options.show_errors)
    _report_growth()


if __name__ == "__main__":
    main()
