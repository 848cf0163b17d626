"""Answers "how has my voice been?"."""

import re
import tomllib
from importlib.resources import files

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from chat.models import Turn
from language.script import fold
from voice.diary.reports import describe_voice
from voice.diary.selectors import diary_is_on

_READ_CHARS = 300
_WORDS = {
    name: re.compile("|".join(patterns))
    for name, patterns in tomllib.loads(files("agent").joinpath("data/voice_questions.toml").read_text("utf-8")).items()
}


def answer_about_voice(context: TurnContext) -> DirectAnswer | None:
    if context.turn.mode == Turn.Mode.SAFETY:
        return None
    if asks_only_about_voice(context.text):
        text = describe_voice(user=context.user)
        context.notes.append(f"From their voice diary: {text}")
        return DirectAnswer(text, complete=True)
    if context.endpoint and _WORDS["mention"].search(fold(context.text[:_READ_CHARS])) and diary_is_on(context.user):
        context.notes.append(f"From their voice diary, which cannot show illness: {describe_voice(user=context.user)}")
    return None


def asks_only_about_voice(text: str) -> bool:
    if len(text) > _READ_CHARS:
        return False
    words = re.findall(r"[\w']+", _WORDS["filler"].sub("", fold(text)))
    return any(_WORDS["whole"].fullmatch(space.join(words)) for space in (" ", ""))
