"""Lets a model keep the profile up to date, one field at a time, each with a receipt."""

from typing import Any, Literal

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from accounts.models import Person, User
from accounts.profile_input import read_value
from accounts.services.profile import PROFILE_FIELDS, update_profile
from agent.context import TurnContext
from agent.tools.base import Arguments, Tool, ToolError, report_of
from chat.errors import Conflict
from chat.models import Receipt
from chat.services.receipts import Json, ReceiptKind

_LISTS = ("allergies", "conditions", "goals")


class ProfileUpdate(Arguments):
    field: Literal[
        "allergies", "conditions", "goals", "name", "birth_date", "sex",
        "diet", "exercise", "sleep", "smoking", "drinking", "tone", "language", "timezone", "country",
        "weight_unit", "height_unit", "glucose_unit", "temperature_unit",
    ]  # fmt: skip
    value: str = Field(description="One item, in their words. Dates as YYYY-MM-DD.")
    remove: bool = False


def change_profile(context: TurnContext, update: ProfileUpdate) -> Receipt | None:
    """None if the profile already says so."""
    change = (_list_change if update.field in _LISTS else _value_change)(context.person, update)
    return context.write(PROFILE_CHANGE, text=change[0], request=change[1]) if change else None


def _update(context: TurnContext, arguments: ProfileUpdate) -> str:
    if not arguments.value and (arguments.field in _LISTS or not arguments.remove):
        raise ToolError("The value is empty.")
    if (receipt := change_profile(context, arguments)) is None:
        context.found_already_saved = True
        return "The profile already says so."
    return report_of(receipt)


def _list_change(person: Person, arguments: ProfileUpdate) -> tuple[str, Json] | None:
    name = arguments.field
    stored: list[str] = getattr(person, name)
    items = read_value(PROFILE_FIELDS[name], [arguments.value])
    if arguments.remove:
        if not (removed := _among(stored, items)):
            raise ToolError(f"That is not in the list, which holds: {', '.join(stored) or 'nothing'}.")
        text = _("%(field)s: removed %(value)s") % {"field": _label(name), "value": ", ".join(removed)}
        return text, {"field": name, "remove": removed}
    if not (added := [item for item in items if not _among(stored, [item])]):
        return None
    text = _("%(field)s: added %(value)s") % {"field": _label(name), "value": ", ".join(added)}
    return text, {"field": name, "add": added}


def _value_change(person: Person, arguments: ProfileUpdate) -> tuple[str, Json] | None:
    name = arguments.field
    field = PROFILE_FIELDS[name]
    value = read_value(field, field.get_default() if arguments.remove else arguments.value)
    if value == getattr(person, name):
        return None
    shown = _shown(name, value) if value else _("cleared")
    return _("%(field)s: %(value)s") % {"field": _label(name), "value": shown}, {"field": name, "value": value}


def _apply(actor: User, request: Json) -> Json:
    name, person = request["field"], _locked_person(actor)
    if name in _LISTS:
        _edit_list(actor, person, name, add=request.get("add", []), remove=request.get("remove", []))
        return request
    # A new time zone can move the country with it.
    before = {field: getattr(person, field) for field in (name, "country") if name in (field, "timezone")}
    update_profile(actor=actor, person=person, **{name: request["value"]})
    return request | {"before": before}


def _undo(actor: User, outcome: Json) -> None:
    name, person = outcome["field"], _locked_person(actor)
    if name in _LISTS:
        _edit_list(actor, person, name, add=outcome.get("remove", []), remove=outcome.get("add", []))
    elif getattr(person, name) == read_value(PROFILE_FIELDS[name], outcome["value"]):
        update_profile(actor=actor, person=person, **outcome["before"])
    else:
        raise Conflict(_("This has been changed again since. You can edit it in Settings."))


def _edit_list(actor: User, person: Person, name: str, *, add: list[str], remove: list[str]) -> None:
    kept = [item for item in getattr(person, name) if not _among([item], remove)]
    update_profile(actor=actor, person=person, **{name: kept + add})


def _locked_person(actor: User) -> Person:
    actor.person.refresh_from_db(from_queryset=Person.objects.select_for_update(no_key=True))
    return actor.person


def _among(items: list[str], wanted: list[str]) -> list[str]:
    folded = {item.casefold() for item in wanted}
    return [item for item in items if item.casefold() in folded]


def _label(name: str) -> str:
    return str(capfirst(PROFILE_FIELDS[name].verbose_name))


def _shown(name: str, value: Any) -> str:
    if name == "birth_date":
        return date_format(value)
    return str(dict(PROFILE_FIELDS[name].flatchoices).get(value, value))


PROFILE_CHANGE = ReceiptKind("profile", apply=_apply, undo=_undo)

UPDATE_PROFILE = Tool(
    name="update_profile",
    description="Save a lasting fact that the user just told you about themselves.",
    arguments=ProfileUpdate,
    activity=gettext_lazy("Updating your profile"),
    run=_update,
)
