"""Answers "much better, thanks" after a nudge, when there is no model to."""

import re
import tomllib
from importlib.resources import files

from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from care.models import Nudge
from language.script import fold

_WORDS = {
    name: re.compile("|".join(patterns))
    for name, patterns in tomllib.loads(files("agent").joinpath("data/nudge_replies.toml").read_text("utf-8")).items()
}


def acknowledge_reply(context: TurnContext) -> DirectAnswer | None:
    if context.turn.message.position != 2 or context.endpoint:
        return None
    text = rest = fold(context.text)
    for words in _WORDS.values():
        rest = words.sub("", rest)
    if re.search(r"\w", rest) or not Nudge.objects.filter(thread=context.turn.thread).exists():
        return None
    if _WORDS["unwell"].search(text.replace("not bad", "")):
        reply = _("I'm sorry to hear that. Go gently today, and see a doctor if it gets worse or does not ease soon.")
        return DirectAnswer(reply, complete=True)
    if _WORDS["well"].search(text):
        return DirectAnswer(_("I'm glad to hear from you. I'm here whenever you need me."), complete=True)
    return None
