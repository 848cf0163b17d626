"""The direct path: what code can understand and do with no model."""

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer, Handler
from agent.direct.asking import answer_about_readings
from agent.direct.care import take_care
from agent.direct.doctor import prepare_for_the_doctor
from agent.direct.labs import answer_about_labs, point_to_labs_page
from agent.direct.memory import answer_about_allergies, forget_on_request, remember_on_request
from agent.direct.nudge_replies import acknowledge_reply
from agent.direct.planning import answer_about_plans
from agent.direct.profile import record_profile_facts
from agent.direct.recording import record_statement
from agent.direct.small_talk import ask_for_the_value, make_small_talk, point_to_a_page
from agent.direct.voice_diary import answer_about_voice
from agent.family.handlers import care_for_relative, readings_for_relatives

# These store what a message states, and so run even after emergency advice.
_RECORDERS: tuple[Handler, ...] = (readings_for_relatives, record_statement)
_ANSWERERS: tuple[Handler, ...] = (
    ask_for_the_value,
    remember_on_request,
    answer_about_allergies,
    answer_about_voice,
    answer_about_plans,
    answer_about_labs,
    answer_about_readings,
    acknowledge_reply,
    make_small_talk,
    point_to_a_page,
    record_profile_facts,
)


def answer_directly(context: TurnContext) -> list[DirectAnswer]:
    if pointer := point_to_labs_page(context):
        return [pointer]
    # These come first, or "forget that I weigh 80 kg" and "remind me to drink 2 litres" would store readings.
    first = (care_for_relative, prepare_for_the_doctor, take_care, forget_on_request)
    return _run((*first, *_RECORDERS, *_ANSWERERS), context)


def record_what_was_said(context: TurnContext) -> None:
    _run(_RECORDERS, context)


def _run(handlers: tuple[Handler, ...], context: TurnContext) -> list[DirectAnswer]:
    answers = []
    for handler in handlers:
        if answer := handler(context):
            answers.append(answer)
            if answer.complete:
                break
    return answers
