"""Catches the slips that someone editing the data files can make."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from safety.phrases import TRIAGE
from safety.training.corpus import EXAMPLES, rows_of
from safety.triage import Level, assess, is_medical, mentions_symptom
from safety.triage.advice import topics
from safety.triage.findings import signs
from safety.triage.rules import rules
from safety.triage.wording import normalise

MEASURED = {sign for measure in TRIAGE.read("vitals.toml").values() for sign in measure["signs"]}
USED = {sign for rule in rules() for choices in (*rule.needs, rule.unless) for sign in choices}


def test_it_defines_every_sign_that_a_rule_uses_and_no_other():
    assert {*signs(), *MEASURED} == USED


def test_it_has_advice_and_a_distinct_id_for_every_rule():
    assessments = [rule.assessment for rule in rules()]
    assert [each.rule for each in assessments if each.topic not in topics(each.level)] == []
    assert len({each.rule for each in assessments}) == len(assessments)


def test_it_has_phrases_in_both_languages_and_none_that_matches_nothing_at_all():
    for sign, (_, phrases) in signs().items():
        for language in ("zh", "en"):
            assert getattr(phrases, language), sign
            assert not phrases.pattern(language).search("x 一"), sign


def test_it_labels_every_training_example_with_a_level():
    labels = {row["label"] for file in EXAMPLES.glob("*/*.jsonl") for row in rows_of(file)}
    assert labels == set(Level)


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("高压一百八", "高压180"),
        ("一百零八", "108"),
        ("三十九度五", "39.5度"),
        ("十分难受", "十分难受"),
        ("Can’t", "cant"),
    ],
)
def test_it_brings_text_to_one_spelling(typed, read_as):
    assert normalise(typed) == read_as


PIECES = st.sampled_from(
    re.split(" ", "胸 痛 没有 血压 一百 十 点 度 180 / . , 。 \n no chest pain bp ago if 〇 ٣ \ud800")
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.one_of(st.text(max_size=60), st.lists(PIECES, max_size=20).map("".join)))
def test_it_assesses_any_text(text):
    verdict = assess(text, earlier=[text])
    assert (verdict.level is Level.NONE) == (verdict.rule == "")


@pytest.mark.parametrize(
    ("text", "medical", "symptom"),
    [
        ("My knee hurts", True, True),
        ("最近总是头晕", True, True),
        ("What does metformin do?", True, False),
        ("甘油三酯偏高是什么意思", True, False),
        ("Good morning, lovely weather", False, False),
        ("I spent the day painting in Spain", False, False),
        ("麻烦你了，今天真痛快", False, False),
    ],
)
def test_it_tells_medical_talk_from_small_talk(text, medical, symptom):
    assert (is_medical(text), mentions_symptom(text)) == (medical, symptom)
