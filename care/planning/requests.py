"""Reads what a message asks of the plans that a person has: how they are going, to end one, or to tick one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from care.models import Plan
from care.planning.wishes import LONGEST_REQUEST, Aim, pattern, says_no_more
from language.script import HAN, fold

Action = Literal["progress", "end", "tick"]


@dataclass(frozen=True)
class PlanRequest:
    action: Action
    plans: list[Plan]  # Those that it names, or all of them if it names none.
    days_ago: int = 0


def read_plan_request(message: str, plans: Sequence[Plan]) -> PlanRequest | None:
    """Only for a message that is wholly such a request."""
    if len(message) > LONGEST_REQUEST:
        return None
    text = fold(message).strip()
    names = {aim: _name_of_aim(aim) for aim in Aim if aim is not Aim.HABIT}
    habits = {plan: _name_of_habit(plan.habit) for plan in plans if plan.habit}
    named_habits = [plan for plan, name in habits.items() if name.search(text)]
    aims = [] if named_habits else [aim for aim, name in names.items() if name.search(text)]
    if not named_habits and not _has("plan", text):
        return None
    named = named_habits or [plan for plan in plans if not aims or plan.aim in aims]
    known = [*(habits[plan] for plan in named_habits), *(names[aim] for aim in aims), pattern("plan", "requests")]

    def is_only(action: Action) -> bool:
        return says_no_more(text, pattern(action, "requests"), *known, pattern("opener"))

    if _has("end", text) and _has("plan", text) and is_only("end"):
        return PlanRequest("end", named)
    if _has("kept", text) and not _has("asking", text) and is_only("tick"):
        return PlanRequest("tick", [plan for plan in named if plan.aim != Aim.WEIGHT], int(_has("yesterday", text)))
    is_asked = _has("progress", text) or re.fullmatch(r"(?:my plans?|我的计划)\W*", text)
    return PlanRequest("progress", named) if is_asked and is_only("progress") else None


def _has(name: str, text: str) -> bool:
    return pattern(name, "requests").search(text) is not None


def _name_of_aim(aim: Aim) -> re.Pattern[str]:
    nouns = {Aim.WEIGHT: r"|\bweight\b|体重", Aim.PRESSURE: r"|\b(?:blood )?pressure\b|\bbp\b|血压"}
    return re.compile(pattern(aim, "aims").pattern + nouns.get(aim, ""))


def _name_of_habit(habit: str) -> re.Pattern[str]:
    """Its words in any form: "stretching" for "stretch", "拉伸" for "做拉伸"."""
    text = fold(habit)
    if HAN.search(text):
        pairs = [text[start : start + 2] for start in range(max(len(text) - 1, 1))]
        return re.compile(rf"(?:{'|'.join(map(re.escape, pairs))})[{re.escape(text)}]*")
    words = re.findall(r"\w{3,}", pattern("filler").sub(" ", text)) or [text]
    stems = (re.escape(re.sub(r"(?<=\w{3})(?:ing|ion|e|s)$", "", word)) for word in words)
    return re.compile(rf"\b(?:{'|'.join(stems)})\w*")
