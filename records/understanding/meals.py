"""Meals noted in words: 午饭吃了饺子, "had porridge for breakfast"."""

from collections.abc import Sequence
from dataclasses import dataclass

from language.clock import DayPart
from language.moments import Moment
from records.understanding.clauses import Clause
from records.understanding.tokens import Token

_LONGEST_FOOD = 12  # Tokens.
_MEAL_OF = {DayPart.MORNING: "breakfast", DayPart.NOON: "lunch", DayPart.EVENING: "dinner", DayPart.NIGHT: "dinner"}
_ENDS_THE_FOOD = ("after", "symptom", "question", "moment", "measure", "context", "self", "meal", "why")
_PARTICLES = ("了", "的", "过", "是", "得", "啊", "呀", "for", "some", "点", "一点", "点儿", "and", "at", "with")


@dataclass(frozen=True)
class Meal:
    kind: str
    food: Sequence[Token]
    read: Sequence[Token]


def find_meal(clause: Clause, moment: Moment) -> Meal | None:
    tokens = clause.tokens
    named = next((token for token in tokens if token.has("meal")), None)
    verb = next((index for index, token in enumerate(tokens) if token.has("ate")), None)
    if verb is None and named:
        verb = next(
            (index for index, token in enumerate(tokens) if token.has("copula") and token.start >= named.end), None
        )
    if verb is None:
        return None
    food = _food(tokens[verb + 1 :])
    is_food = any(token.has("food") for token in food)
    is_eaten = (
        tokens[verb].has("ate") and named and any(token.is_unknown or token.has("other_measure") for token in food)
    )
    is_remark = bool(food) and tokens[verb + 1].text == "得"
    if not (is_food or is_eaten) or is_remark or len(food) > _LONGEST_FOOD or _names_a_medicine(food):
        return None
    kind = named.roles["meal"] if named else _MEAL_OF.get(moment.part, "snack") if moment.part else "snack"
    return Meal(kind, food, [] if _may_tell_more(clause, food) else [*food, tokens[verb], *([named] if named else [])])


def _may_tell_more(clause: Clause, food: Sequence[Token]) -> bool:
    """An unknown word is taken for food, but 吃了鸡蛋摔倒了 and "had fish and collapsed" end in an event."""
    ends_in_an_event = clause.tokens[-1].text == "了" or food[-1].text.endswith("ed")
    return ends_in_an_event and any(token.is_unknown and not token.has("food") for token in food)


def _food(tokens: Sequence[Token]) -> Sequence[Token]:
    end = next((index for index, token in enumerate(tokens) if token.has(*_ENDS_THE_FOOD, "cue")), len(tokens))
    food = list(tokens[:end])
    while food and (food[0].text in _PARTICLES or food[0].has("copula")):
        food.pop(0)
    while food and (food[-1].text in _PARTICLES or food[-1].has("own")):
        food.pop()
    return food


def _names_a_medicine(food: Sequence[Token]) -> bool:
    has_a_dose = any(token.quantity and "medicine" in token.quantity.counts for token in food)
    return any(token.has("medicine") for token in food) or (has_a_dose and not any(token.has("food") for token in food))
