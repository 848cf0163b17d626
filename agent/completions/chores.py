"""Front ends ask their model for a title, tags or search terms, quoting the chat. Such a request is no turn.

As a turn it would log the quoted readings again. It is answered here, with no model, and nothing is stored.
"""

import json
import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

from django.utils.translation import gettext as _

from accounts.models import Person
from agent.alarms import URGENT
from agent.completions.requests import Said
from agent.intake import storable
from chat.services.threads import working_title
from language.script import detect_language
from safety.triage import assess
from safety.triage.advice import advice_for

_PATTERNS = tomllib.loads(files("agent").joinpath("data/chores.toml").read_text(encoding="utf-8"))
_QUOTING, _NAMING = (re.compile("|".join(_PATTERNS[name]), re.IGNORECASE) for name in ("quoting", "naming"))
_QUOTE = re.compile(r"<(chat_history|text)>.*?(</\1>|\Z)", re.DOTALL)
_USERS_LINE = re.compile(r'^[ |>"]{0,4}(?:user|human|用户)[:：][\s"]*(.+)', re.IGNORECASE | re.MULTILINE)
# The members that a front end may ask for, with the values that mean "none".
_NOTHING = {"tags": [], "follow_ups": [], "queries": [], "tool_calls": [], "text": ""}


def answer_chore(messages: Sequence[Said], *, person: Person) -> str | None:
    """None if the request is a person's own."""
    request = storable(messages[-1].text)
    # A standing instruction may mention titles. One that is the task comes with a single message.
    instructions = [storable(said.text) for said in messages if said.instructs] if len(messages) <= 2 else []
    is_naming = any(_NAMING.search(text) for text in (request, *instructions))
    if not is_naming and not _QUOTING.search(request):
        return None

    task = _QUOTE.sub("", request)
    # Should this be a person after all, they still get the advice.
    last = next((said for said in reversed(messages) if not said.instructs), messages[-1])
    words = _QUOTE.sub("", storable(last.text)) if last.role == "user" else task
    if (assessment := assess(words)).level in URGENT:
        return advice_for(assessment, language=detect_language(words, default="en"), country=person.country).text
    wording = "\n".join([task, *instructions])
    members = {name: value for name, value in _NOTHING.items() if f'"{name}"' in wording}
    if '"title"' in wording:
        members["title"] = _title(messages, request)
    if members:
        return json.dumps(members, ensure_ascii=False)
    return _title(messages, request) if is_naming or "title" in wording.lower() else ""


def _title(messages: Sequence[Said], request: str) -> str:
    openings = [storable(said.text) for said in messages[:-1] if said.role == "user"] or _USERS_LINE.findall(request)
    return working_title(openings[0]) if openings else _("Health chat")
