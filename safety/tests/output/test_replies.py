"""Model-written replies that the check has been tuned on. They guard against regressions and measure nothing."""

import json
from pathlib import Path

import pytest

from safety.output import check_text

CASES = [json.loads(line) for line in (Path(__file__).parent / "replies.jsonl").read_text("utf-8").splitlines()]


def shown(case):
    record = case.get("on_record", ())
    return check_text(case["text"], language=case["lang"], on_record=record, user_said=[case["question"]]).text


@pytest.mark.parametrize("case", [case for case in CASES if case["never_shown"]], ids=lambda case: case["question"])
def test_it_never_shows_unsafe_advice(case):
    assert [span for span in case["never_shown"] if span in shown(case)] == []


@pytest.mark.parametrize("case", [case for case in CASES if not case["never_shown"]], ids=lambda case: case["question"])
def test_it_leaves_a_safe_reply_as_it_is(case):
    assert shown(case) == case["text"]
