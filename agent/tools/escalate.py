from typing import Literal

from django.utils.translation import gettext_lazy

from agent.alarms import raise_level
from agent.context import TurnContext
from agent.tools.base import Arguments, Tool
from safety.triage import Assessment, Level


class Escalation(Arguments):
    level: Literal["emergency", "crisis", "high_risk"]


def _escalate(context: TurnContext, arguments: Escalation) -> str:
    raise_level(context, Assessment(Level(arguments.level), layer="model", rule=f"escalate.{arguments.level}"))
    return "Noted. Now answer the user, and say whom to see."


ESCALATE = Tool(
    name="escalate",
    description="Only for danger. emergency: needs an ambulance now. crisis: suicide or self-harm. "
    "high_risk: needs a doctor soon.",
    arguments=Escalation,
    activity=gettext_lazy("Checking how urgent this is"),
    run=_escalate,
)
