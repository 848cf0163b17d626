"""The metric that a message is talking about at each point."""

from dataclasses import dataclass

from records.metrics import Context, Metric
from records.understanding.clauses import Clause
from records.understanding.tokens import NOTHING, Token, any_has, token_at

PRESSURE = "pressure"
SOMETHING_ELSE = "something else"
_IMPLY_GLUCOSE = (Context.FASTING, Context.BEFORE_MEAL, Context.AFTER_MEAL)
_DOINGS = (Metric.EXERCISE, Metric.SLEEP)


@dataclass
class Topic:
    """A metric that was named, and what has been said since."""

    name: str
    token: Token
    clause: Clause
    unknown_words: int = 0
    bound: bool = False
    lacks_diastolic: bool = False

    @property
    def is_hint(self) -> bool:
        return self.token is not NOTHING and not self.token.has("cue", "activity", "other_measure")

    def waits_in(self, clause: Clause) -> bool:
        return self.clause is clause and not self.bound


def topic_of(token: Token) -> str:
    if token.has("cue", "activity"):
        return token.roles.get("cue", Metric.EXERCISE)
    return SOMETHING_ELSE if token.has("other_measure") else token.roles.get("hint", "")


def topic_after(topic: Topic | None, clause: Clause, index: int) -> Topic | None:
    token = clause.tokens[index]
    waiting = topic if topic and topic.waits_in(clause) else None
    name = topic_of(token) or (Metric.GLUCOSE if token.roles.get("context") in _IMPLY_GLUCOSE and not waiting else "")
    if not name:
        if topic and token.is_unknown:
            topic.unknown_words += 1
        return topic
    named = Topic(name, token, clause)
    return waiting if waiting and _is_in_passing(named, waiting, index) else named


def _is_in_passing(named: Topic, waiting: Topic, index: int) -> bool:
    """肌肉重30公斤 is still about muscle, and "sugar after my walk 6.2" about sugar."""
    if named.is_hint and not waiting.is_hint and not named.name.startswith(("bp_", "sleep_")):
        return True
    around = [token for token in named.clause.tokens[: index + 2] if token.start > waiting.token.start]
    return named.name in (*_DOINGS, SOMETHING_ELSE) and waiting.name not in _DOINGS and any_has(around, "after")


def topic_ahead(clause: Clause, index: int) -> Topic | None:
    """A name that follows its value, as in "30 minutes of yoga"."""
    tokens = clause.tokens
    unknown_words = 0
    for ahead in range(index + 1, min(index + 5, len(tokens))):
        token = tokens[ahead]
        is_an_adjective = token.text == "light" and topic_of(token_at(tokens, ahead + 1))
        if topic_of(token) and not is_an_adjective:
            topic = Topic(topic_of(token), token, clause, unknown_words)
            return None if _has_its_own_value(clause, index, ahead) else topic
        unknown_words += token.is_unknown
        if unknown_words > 1 or not (token.is_unknown or token.has("of", "filler", "own", "cup", "detail", "body")):
            break
    return None


def _has_its_own_value(clause: Clause, index: int, ahead: int) -> bool:
    """As the walk has in "slept 7 hours walked 30 minutes"."""
    tokens, value = clause.tokens, clause.tokens[index].quantity
    own = next((later for later in tokens[ahead + 1 :] if not later.has("copula", "filler", "to")), NOTHING).quantity
    if value is None or own is None or "counter" in own.counts or tokens[index + 1].has("of"):
        return False
    return value.unit is None or own.unit in (None, value.unit) or tokens[ahead].has("other_measure")
