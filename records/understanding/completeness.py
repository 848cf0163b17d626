"""Whether a message says anything beyond what was taken from it."""

from collections.abc import Sequence, Set

from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding.binding import Binding
from records.understanding.clauses import Clause
from records.understanding.tokens import Token, token_at
from records.understanding.topics import PRESSURE, topic_of
from records.units import Unit

_NEEDS_AN_ANSWER = (
    "unreal", "question", "why", "symptom", "other_measure", "period", "aside", "change", "begins", "not", "ate",
    "person", "pronoun", "clinician", "bound", "erase", "minds",
)  # fmt: skip
# The names that a stored metric accounts for, beside its own.
_ALSO_NAMED_BY: dict[str, tuple[str, ...]] = {
    Metric.STEPS: (Metric.EXERCISE,),
    Metric.RESTING_HEART_RATE: (Metric.HEART_RATE,),
    **dict.fromkeys(BLOOD_PRESSURE, (PRESSURE, *BLOOD_PRESSURE)),
    **dict.fromkeys((Metric.SLEEP_DEEP, Metric.SLEEP_REM, Metric.SLEEP_LIGHT), (Metric.SLEEP,)),
}


def is_complete(clauses: Sequence[Clause], bindings: Sequence[Binding], meal_tokens: Set[Token]) -> bool:
    read = {*meal_tokens, *(binding.token for binding in bindings)}
    topics = {name for binding in bindings for name in (binding.metric, *_ALSO_NAMED_BY.get(binding.metric, ()))}
    unit_words = {binding.quantity.word for binding in bindings if binding.quantity.word}
    return all(
        not _seeks_a_view(clause)
        and all(
            token in read or token.text in unit_words or _is_accounted_for(clause, index, topics)
            for index, token in enumerate(clause.tokens)
        )
        for clause in clauses
    )


def _seeks_a_view(clause: Clause) -> bool:
    """As in "150/95?", 还好吧 and 帮我看看."""
    guesses = clause.tokens[-1].text == "吧" and not token_at(clause.tokens, len(clause.tokens) - 2).has("quantity")
    return (clause.mark == "?" or guesses or clause.has("consults")) and not clause.has("record")


def _is_accounted_for(clause: Clause, index: int, topics: Set[str]) -> bool:
    token = clause.tokens[index]
    if token.quantity:
        beside = (token_at(clause.tokens, index - 1), token_at(clause.tokens, index + 1))
        is_a_delay = token.quantity.unit is Unit.MINUTE and any(near.has("context") for near in beside)
        is_a_distance = Metric.EXERCISE in topics and ("distance" in token.quantity.counts or token.text.endswith("k"))
        return is_a_delay or is_a_distance
    if token.has("cue", "activity"):
        return topic_of(token) in topics
    is_harmless = (
        token.has("retract", "wake", "filler", "hint", "slash")
        or (token.has("unreal") and clause.has("record") and not clause.has("not") and token.roles["unreal"] == "wish")
        or (token.has("change") and clause.has("to"))
    )
    return not token.is_unknown and (is_harmless or not token.has(*_NEEDS_AN_ANSWER))
