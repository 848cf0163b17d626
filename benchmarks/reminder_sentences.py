"""How many reminder sentences are read exactly right with no model.

python -m benchmarks.reminder_sentences [CASES.jsonl] [--show]
"""

import argparse
import json
import time
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from care.recurrence import Repeat
from care.understanding.adjustments import read_adjustment
from care.understanding.requests import read_requests
from care.understanding.timing import Plan

_NOW = datetime(2026, 5, 6, 10, 5, tzinfo=ZoneInfo("Asia/Shanghai"))


def reminder_made_by(text: str) -> dict[str, Any] | None:
    """In the form of the cases. A question makes nothing, and so is wrong wherever a reminder was expected."""
    adjustment = read_adjustment(text, now=_NOW)
    requests = [] if adjustment and adjustment.names_a_reminder else read_requests(text, now=_NOW)
    plans = [request.plan for request in requests if isinstance(request.plan, Plan) and not request.plan.anchors]
    if len(plans) != 1:
        return {"reminders": len(plans)} if plans else None
    schedule = plans[0].schedule
    made: dict[str, Any] = {"repeat": schedule.repeat.value, "times": [f"{clock:%H:%M}" for clock in schedule.times]}
    extras = {
        "day": (schedule.start - _NOW.date()).days if schedule.repeat is Repeat.ONCE else None,
        "weekdays": list(schedule.weekdays) or None,
        "monthdays": list(schedule.monthdays) or None,
        "every": schedule.every if schedule.every > 1 else None,
        "days": (schedule.until - schedule.start).days + 1 if schedule.until else None,
    }
    return made | {name: value for name, value in extras.items() if value is not None}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).parent / "cases/reminders.jsonl")
    parser.add_argument("--show", action="store_true", help="print the misses, which spoils the cases for measuring")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text("utf-8").splitlines()]
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    reminder_made_by("remind me at 8pm 提醒我")
    started = time.perf_counter()
    for case in cases:
        made = reminder_made_by(case["text"])
        for group in ("all", case["lang"], "a reminder" if case["expect"] else "no reminder"):
            total[group] += 1
            right[group] += made == case["expect"]
        if options.show and made != case["expect"]:
            print(case["text"], made, case["expect"], sep="\n    ")
    for group, count in sorted(total.items()):
        print(f"{group}: {right[group]} of {count} ({right[group] / count:.1%})")
    print(f"{(time.perf_counter() - started) / len(cases) * 1000:.1f} ms a sentence")


if __name__ == "__main__":
    main()
