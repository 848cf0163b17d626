"""Which metric each quantity in a message is a value of."""

from collections.abc import Sequence
from dataclasses import dataclass

from records.metrics import Context, Metric
from records.understanding.clauses import Clause
from records.understanding.fitting import as_value_of
from records.understanding.plausibility import is_a_pressure
from records.understanding.reports import is_too_unclear
from records.understanding.tokens import NOTHING, Quantity, Token, any_has, token_at
from records.understanding.topics import PRESSURE, SOMETHING_ELSE, Topic, topic_after, topic_ahead
from records.understanding.unnamed import unnamed_metric
from records.units import Unit


@dataclass(frozen=True)
class Binding:
    token: Token
    clause: Clause
    metric: Metric
    quantity: Quantity
    named: str = ""  # The topic, if this clause names it.
    named_by: Token = NOTHING
    context: Context | None = None


def bind(clauses: Sequence[Clause]) -> list[Binding]:
    bindings: list[Binding] = []
    topic: Topic | None = None
    for clause in clauses:
        if topic and topic.name == SOMETHING_ELSE and topic.clause.has("quantity"):
            topic.unknown_words += 1  # It has had its number, and so loses its hold on the next.
        for index, token in enumerate(clause.tokens):
            if token.quantity is None:
                topic = topic_after(topic, clause, index)
            elif found := _bind_one(clause, index, topic, bindings[-1] if bindings else None):
                binding, topic = found
                topic.bound, topic.unknown_words = True, 0
                topic.lacks_diastolic = binding.metric is Metric.BP_SYSTOLIC and binding.quantity.below is None
                bindings.append(binding)
    return bindings


def _bind_one(clause: Clause, index: int, topic: Topic | None, last: Binding | None) -> tuple[Binding, Topic] | None:
    token, quantity = clause.tokens[index], clause.tokens[index].quantity
    assert quantity is not None
    if is_too_unclear(clause, index) or (quantity.unit is Unit.MINUTE and _is_a_delay(clause.tokens, index)):
        return None
    is_unmistakable = quantity.unit is Unit.COUNT or is_a_pressure(quantity)
    for candidate in _candidates(topic, clause, index):
        is_near = candidate.clause is clause or not candidate.unknown_words
        if candidate.name == SOMETHING_ELSE and is_near and not is_unmistakable:
            return None
        if found := as_value_of(candidate, clause, index):
            named = candidate.name if candidate.clause is clause else ""
            return Binding(token, clause, *found, named, candidate.token), candidate
    ends_a_pressure = last and (last.metric is Metric.BP_DIASTOLIC or is_a_pressure(last.quantity))
    metric = unnamed_metric(clause, index, after_pressure=last.token if last and ends_a_pressure else None)
    if metric is None:
        return None
    topic = Topic(PRESSURE if metric is Metric.BP_SYSTOLIC else metric, NOTHING, clause)
    return Binding(token, clause, metric, quantity), topic


def _candidates(topic: Topic | None, clause: Clause, index: int) -> list[Topic]:
    """The topics before and after a value, the likelier first."""
    ahead = topic_ahead(clause, index)
    if topic is None or ahead is None:
        return [candidate for candidate in (topic, ahead) if candidate]
    if topic.name == SOMETHING_ELSE and topic.clause is clause and ahead.is_hint:
        return [topic]
    is_fresh = topic.waits_in(clause) and not topic.unknown_words and not topic.is_hint
    return [topic, ahead] if is_fresh and not token_at(clause.tokens, index + 1).has("of") else [ahead, topic]


def _is_a_delay(tokens: Sequence[Token], index: int) -> bool:
    """Whether a length of time only says when or how far, as in 饭后两小时 and "30 minutes after my run"."""
    earlier, before, after = token_at(tokens, index - 2), token_at(tokens, index - 1), token_at(tokens, index + 1)
    # "The shop is a ten minute walk" gives a distance.
    if before.text == "a" and earlier.has("copula") and token_at(tokens, index - 3).is_unknown:
        return True
    # "Class starts in 30 minutes", unlike "ran 5k in 30 minutes" and "got in 30 minutes".
    if before.text == "in" and not any_has(tokens[:index], "quantity") and not earlier.has("filler", "actual"):
        return True
    if before.has("after", "context") and not before.has("cue"):
        return not (after.has("activity", "cue", "of") and before.text.isascii())
    is_done = any_has(tokens[max(index - 3, 0) : index], "activity", "cue")
    return after.has("after", "context") and not after.has("cue") and not is_done
