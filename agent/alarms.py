"""What a triage level does to a turn, whoever found it: the rules, a reading or the model."""

from agent.context import TurnContext
from chat.models import Turn
from safety.services import record_alarm
from safety.triage import Assessment, Level
from safety.triage.advice import advice_for, care_line

URGENT = (Level.EMERGENCY, Level.CRISIS)


def raise_level(context: TurnContext, assessment: Assessment) -> bool:
    """Never lowers it. At an urgent level, fixed advice replaces whatever was said, and the turn should end."""
    turn = context.turn
    if turn.triage in URGENT or assessment.level in (Level.NONE, turn.triage):
        return False
    if assessment.level in URGENT and turn.alarm_dismissed:
        return False
    turn.triage, turn.triage_topic = assessment.level, assessment.topic
    if assessment.level in URGENT:
        advice = advice_for(assessment, language=context.language, country=context.person.country)
        turn.mode = Turn.Mode.SAFETY
        turn.calls = [{"label": label, "number": number} for label, number in advice.calls]
        context.gate.rewind()
        context.gate.say(advice.text)
    record_alarm(turn=turn, assessment=assessment)
    return True


def add_care_line(context: TurnContext) -> None:
    """Under a high-risk answer, or in place of one that failed: whom to see, and how soon."""
    if context.turn.triage == Level.HIGH_RISK:
        assessment = Assessment(Level.HIGH_RISK, topic=context.turn.triage_topic)
        context.gate.say(care_line(assessment, language=context.language))
