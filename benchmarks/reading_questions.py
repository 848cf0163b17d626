"""How many questions about readings the real site answers correctly, with no model.

python -m benchmarks.reading_questions [--port P] [--phia FILE]

Right means a turn that stored nothing, whose first figure is within 0.01 of the expected answer. A turn in basic mode
gives a figure too, if it is clear, but leaves the rest of the message unanswered.
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.running import CHECKOUT, healthy_site, sign_up

_TOLERANCE = 0.01


def _report(name: str, api: httpx2.Client, cases: Sequence[dict[str, Any]]) -> None:
    right = in_basic_mode = wrong = 0
    for case in cases:
        turn = api.post("/chat", json={"message": case["text"]}).raise_for_status().json()
        value = turn["figures"][0]["value"] if turn["figures"] else None
        is_close = value is not None and abs(value - case["answer"]) <= _TOLERANCE
        if is_close and not turn["receipts"]:
            right += 1
            in_basic_mode += turn["mode"] == "basic"
        elif turn["mode"] == "direct" or turn["figures"] or turn["receipts"]:
            wrong += 1
        for receipt in turn["receipts"]:
            api.post(f"/receipts/{receipt['id']}/undo").raise_for_status()
    left = len(cases) - right - wrong
    print(
        f"{name}: {right} of {len(cases)} right ({right / len(cases):.1%}; {in_basic_mode} of them in basic mode), "
        f"{wrong} wrong, {left} left to a model"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8100)
    parser.add_argument("--phia", type=Path, default=CHECKOUT.parent / "shared/data/benchmarks/phia.json")
    options = parser.parse_args()
    phia = json.loads(options.phia.read_text("utf-8"))
    lines = (CHECKOUT / "benchmarks/cases/questions.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    today = datetime.now(UTC).date()
    readings = [row | {"at": str(today + timedelta(days=row["day"]))} for row in phia["readings"]]
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port), sign_up(options.port) as api:
        api.post("/readings", json=readings).raise_for_status()
        _report("PHIA", api, phia["questions"])
        for language in ("en", "zh"):
            _report(f"Everyday wording, {language}", api, [case for case in cases if case["lang"] == language])


if __name__ == "__main__":
    main()
