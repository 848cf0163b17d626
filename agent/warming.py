"""Rules compile on first use, which takes seconds in all. This spares the first user after a start that wait."""

import threading
from collections.abc import Callable
from importlib import import_module

from django.utils import timezone

from archives.understanding.statements import statements_in
from knowledge.library.questions import Question
from language.script import Language
from records.understanding import read_question, read_statement
from records.units import UnitChoices
from safety.output import check_text
from safety.triage import assess, is_medical

_SAMPLES: dict[Language, str] = {
    "en": "I have a headache, and my blood pressure was 130/80 this morning. What was my average last week?",
    "zh": "我有点头疼，今天早上血压130/80。上周平均是多少？",
}
_under_way = threading.Lock()


def warm_intake() -> None:
    _in_background(lambda text, language: assess(text))


def warm_turns() -> None:
    _in_background(_read_as_a_turn_would)


def wait_until_warm() -> None:
    """Or every turn of an early burst would compile the same rules again."""
    with _under_way:
        pass


def _read_as_a_turn_would(text: str, language: Language) -> None:
    import_module("inference.sdk")
    now = timezone.now()
    read_statement(text, now=now, units=UnitChoices())
    read_question(text, today=now.date(), units=UnitChoices())
    statements_in(text, today=now.date())
    check_text(text, language=language)
    is_medical(text)
    Question.read(text)


def _in_background(read: Callable[[str, Language], object]) -> None:
    def read_samples() -> None:
        with _under_way:
            for language, text in _SAMPLES.items():
                read(text, language)

    threading.Thread(target=read_samples, name="warming", daemon=True).start()
