"""The circumstance of a value: fasting or after a meal, a nap, the kind of an exercise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from records.metrics import GLUCOSE_CONTEXTS, Context, Metric
from records.understanding.binding import Binding
from records.understanding.clauses import Clause
from records.understanding.tokens import Token
from records.units import Unit


def with_contexts(bindings: Sequence[Binding], clauses: Sequence[Clause]) -> list[Binding]:
    places = {clause: index for index, clause in enumerate(clauses)}
    return [replace(binding, context=_context(binding, clauses, places[binding.clause])) for binding in bindings]


def _context(binding: Binding, clauses: Sequence[Clause], place: int) -> Context | None:
    if binding.metric is Metric.EXERCISE:
        named = (binding.named_by, *binding.clause.tokens)
        return next((Context(token.roles["activity"]) for token in named if token.has("activity")), None)
    if binding.metric is Metric.SLEEP:
        return Context.NAP if binding.named_by.roles.get("context") == Context.NAP else None
    if binding.metric is not Metric.GLUCOSE:
        return None
    for token in _nearest_first(binding, clauses, place):
        if token.roles.get("context") in GLUCOSE_CONTEXTS:
            return Context(token.roles["context"])
    # 午饭吃了饺子，两小时后血糖9.6
    ate = any(clause.has("ate") and clause.has("meal", "food") for clause in clauses[max(place - 1, 0) : place + 1])
    return Context.AFTER_MEAL if ate and binding.clause.has("later") else None


def _nearest_first(binding: Binding, clauses: Sequence[Clause], place: int) -> Iterator[Token]:
    """The tokens around a value, as far as the next value on either side."""
    tokens = binding.clause.tokens
    index = tokens.index(binding.token)
    before = list(takewhile(_is_no_value, reversed(tokens[:index])))
    after = list(takewhile(_is_no_value, tokens[index + 1 :]))
    # In "6.2 fasting 8.9 after lunch" each word follows its value, and in 空腹6.2餐后8.9 it comes before.
    leads = any(token.has("context") for token in takewhile(_is_no_value, tokens))
    yield from before if leads else (*after, *before)
    for neighbour in (*clauses[place + 1 : place + 2], *clauses[max(place - 1, 0) : place]):
        if neighbour.sentence == binding.clause.sentence and all(map(_is_no_value, neighbour.tokens)):
            yield from neighbour.tokens if neighbour.is_all_known and not neighbour.has("unreal") else ()


def _is_no_value(token: Token) -> bool:
    return token.quantity is None or token.quantity.unit is Unit.MINUTE or bool(token.quantity.counts)
