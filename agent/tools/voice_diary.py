from django.utils.translation import gettext_lazy

from agent.context import TurnContext
from agent.tools.base import Arguments, Tool
from voice.diary.reports import describe_voice


def _read(context: TurnContext, arguments: Arguments) -> str:
    return describe_voice(user=context.user)


READ_VOICE_DIARY = Tool(
    name="read_voice_diary",
    description="How the user's voice has sounded lately. It cannot show illness.",
    arguments=Arguments,
    activity=gettext_lazy("Looking at your voice diary"),
    run=_read,
)
