"""Makes the profile updates that a larger model would make. The local one often answers without calling its tool."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.tools.profile import ProfileUpdate, change_profile
from archives.understanding.statements import statements_in
from archives.understanding.topics import topics_in
from chat.models import Receipt

_HABITS = {"habit:smoking": "smoking", "habit:alcohol": "drinking"}


def record_profile_facts(context: TurnContext) -> DirectAnswer | None:
    if not (context.endpoint and context.endpoint.is_local) or context.turn.thread.private:
        return None
    saved = []
    for field, value in _facts(context):
        # What the profile cannot hold is left to the model.
        with suppress(ValidationError):
            receipt = change_profile(context, ProfileUpdate.model_validate({"field": field, "value": value}))
            if receipt and receipt.state == Receipt.State.DONE:
                saved.append(receipt.text)
    context.notes += [f"Already saved to the profile, do not repeat: {text}" for text in saved]
    return DirectAnswer(_("I have put that in your profile."), complete=False) if saved else None


def _facts(context: TurnContext) -> Iterator[tuple[str, str]]:
    yield from (("name", name) for name in _values("name", context.text[:80]))
    for statement in statements_in(context.text, today=context.person.today()):
        if statement.about:
            continue
        sorts = {matter.partition(":")[0] for matter in statement.matters}
        yield from ((_HABITS[matter], statement.text) for matter in statement.matters if matter in _HABITS)
        # Taking something off a list is rarer and riskier, so that is left to the model or to Settings.
        if "allergy" in sorts and not statement.ends:
            yield from (("allergies", item) for item in _values("allergies", statement.text))
        if "illness" in sorts and not statement.ends:
            named = _values("conditions", statement.text)
            yield from (("conditions", item) for item in named if "illness" in topics_in(item).values())


def _values(field: str, text: str) -> list[str]:
    for pattern in _patterns()[field]:
        if match := re.search(pattern, text.replace("’", "'"), re.IGNORECASE):
            return [item.strip() for item in re.split(_patterns()["between"], match["value"]) if item.strip()]
    return []


@cache
def _patterns() -> dict[str, Any]:
    return tomllib.loads(files("agent").joinpath("data/profile.toml").read_text("utf-8"))
