"""Restores a profile or a row of settings. What was already chosen in this account stays, and lists are joined."""

import json
from typing import Any

from django.db.models import Model

from accounts.models import Person, User
from accounts.signals import profile_changed
from archives.export.reading import Json
from archives.export.tables import Table
from archives.export.values import as_json, read_value
from language.script import fold
from records.services.readings import PROFILE_METRICS


def fill_in(table: Table, given: Json, *, actor: User, owner: Person | User) -> Json:
    """For each field that it changed, its value before and after."""
    row, changes = _locked_row(table, owner), {}
    for column in table.fields:
        if column.name not in given:
            continue
        before, value = getattr(row, column.name), read_value(column, given[column.name])
        if isinstance(before, list):
            known = set(map(fold, before))
            value = read_value(column, [*before, *(item for item in value if fold(item) not in known)])
        elif before != column.get_default():
            continue
        if value != before:
            setattr(row, column.name, value)
            changes[column.name] = [before, value]
    if table.check:
        table.check(row)
    _save(row, list(changes), actor=actor, owner=owner)
    return dict(json.loads(as_json(changes)))


def put_back(table: Table, changes: Json, *, actor: User, owner: Person | User) -> None:
    """A value that has been changed since stays."""
    row = _locked_row(table, owner)
    for column in table.fields:
        if column.name in changes:
            now, (before, after) = getattr(row, column.name), (read_value(column, one) for one in changes[column.name])
            if isinstance(now, list):
                setattr(row, column.name, [item for item in now if item in before or item not in after])
            elif now == after:
                setattr(row, column.name, before)
    _save(row, list(changes), actor=actor, owner=owner)


def _locked_row(table: Table, owner: Person | User) -> Any:
    rows = table.rows_of(owner).select_for_update(no_key=True)
    return rows.first() or table.model(**{table.owner: owner})


def _save(row: Model, changed: list[str], *, actor: User, owner: Person | User) -> None:
    if not changed:
        return
    row.save()
    if isinstance(row, Person):
        owner.refresh_from_db()
        # Told of a weight, records would store it as a new reading.
        told = [name for name in changed if name not in PROFILE_METRICS]
        profile_changed.send(Person, actor=actor, person=row, changed=told)
