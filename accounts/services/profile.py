from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.places import country_of
from accounts.profile_input import read_value
from accounts.signals import profile_changed

PROFILE_FIELDS = {field.name: field for field in Person._meta.fields if field.editable and field.name != "user"}


def update_profile(*, actor: User, person: Person, **changes: Any) -> Person:
    """Save all of `changes` or none, and return `person`, brought up to date. A list replaces the stored one."""
    values = _validated(changes)
    with transaction.atomic():
        person.refresh_from_db(fields=list(PROFILE_FIELDS), from_queryset=Person.objects.select_for_update(no_key=True))
        if "timezone" in values or "country" in values:
            values["country"] = _country(person, values)
        changed = [name for name, value in values.items() if value != getattr(person, name)]
        if changed:
            for name in changed:
                setattr(person, name, values[name])
            person.save(update_fields=changed)
            profile_changed.send(Person, actor=actor, person=person, changed=changed)
    return person


def _validated(changes: dict[str, Any]) -> dict[str, Any]:
    values, problems = {}, {}
    for name, typed in changes.items():
        if name not in PROFILE_FIELDS:
            problems[name] = ValidationError(_("The profile has no such field."))
            continue
        try:
            values[name] = read_value(PROFILE_FIELDS[name], typed)
        except ValidationError as problem:
            problems[name] = problem
    if problems:
        raise ValidationError(problems)
    return values


def _country(person: Person, values: dict[str, Any]) -> str:
    """The country picks the emergency number, so it follows the time zone unless it was set apart from it."""
    guess = country_of(values.get("timezone", person.timezone))
    if "country" in values:
        return str(values["country"] or guess)
    set_apart = person.country not in {"", country_of(person.timezone)}
    return person.country if set_apart else guess or person.country
