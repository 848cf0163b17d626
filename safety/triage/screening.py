"""The questions that the rest of the product asks of a text."""

from collections.abc import Sequence

from safety.triage import rules
from safety.triage.assessment import Assessment, Level
from safety.triage.findings import read_account
from safety.triage.phrases import phrases
from safety.triage.wording import normalise


def assess(text: str, *, earlier: Sequence[str] = ()) -> Assessment:
    """How urgent a message is. `earlier` holds the thread's recent user messages, oldest first."""
    return next(rules.matching(read_account(normalise(text)).findings), Assessment(Level.NONE))


def mentions_symptom(text: str) -> bool:
    return phrases("medical.toml", "symptom").occur_in(normalise(text))


def is_medical(text: str) -> bool:
    """Whether a question or an answer is about symptoms, conditions, tests or medicines."""
    text = normalise(text)
    return any(phrases("medical.toml", name).occur_in(text) for name in ("symptom", "condition", "test", "medicine"))
