"""Restores the tables of one folder for one owner.

An id in the zip never reaches the database. It only finds another row of the same folder, which has been given a new
id or matched with one of the owner's, so no row can point at anybody else's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from uuid import UUID
from zipfile import ZipFile

from django.db.models import CASCADE, FileField, Model
from django.db.models.fields.files import FieldFile

from accounts.models import Person, User
from archives.export.reading import Json, picture_in
from archives.export.tables import Table
from archives.export.values import read_value
from records.imports.formats import Counts

MOST_ROWS = 1_000_000
_BATCH = 500


@dataclass
class RowRestorer:
    archive: ZipFile
    actor: User
    owner: Person | User
    # Files are outside the transaction, so whoever rolls it back removes these.
    stored_files: list[FieldFile]
    # By table, the ids that an undo must delete. A row that goes with its parent is not listed.
    to_undo: dict[str, list[str]] = field(default_factory=dict)
    _ids: dict[tuple[type[Model], str], UUID] = field(default_factory=dict)
    _added: set[UUID] = field(default_factory=set)

    def restore(self, table: Table, rows: Iterable[Json]) -> Iterator[tuple[Counts, list[tuple[Any, Json]]]]:
        """For each batch, its counts and the rows that it added, each with what it was made from."""
        stored, remaining = _Stored(table, self.owner), _at_most(rows)
        own_links = [link for link in table.fields if link.related_model is table.model]
        waiting = []
        while batch := list(islice(remaining, _BATCH)):
            built = [(row, given) for given in batch if (row := self._build(table, given))]
            new = [(row, given) for row, given in built if self._is_new(table, row, given, stored)]
            self._save(table, [row for row, _given in new])
            waiting += [
                (link, row.pk, given[link.name]) for row, given in new for link in own_links if given.get(link.name)
            ]
            yield Counts(len(new), len(built) - len(new), len(batch) - len(built)), new
        # A row may point at a later one of its own table.
        for link, pk, target in waiting:
            table.rows_of(self.owner).filter(pk=pk).update(**{link.attname: self._ids.get((table.model, target))})

    def _build(self, table: Table, given: Json) -> Model | None:
        """Unsaved. None if something that it needs is not in the zip."""
        row = table.model(**table.fixed)
        for link in table.model._meta.fields:
            if link.related_model in (Person, User):
                setattr(row, link.name, self.owner if link.name == table.owner else self.actor)
        for column in table.fields:
            if column.is_relation:
                target = self._ids.get((column.related_model, given.get(column.name)))  # type: ignore[arg-type]
                if target is None and not column.null:
                    return None
                setattr(row, column.attname, None if column.related_model is table.model else target)
            elif isinstance(column, FileField):
                if (picture := picture_in(self.archive, given[column.name])) is None:
                    return None
                setattr(row, column.name, picture)
            elif not column.primary_key and (column.name in given or not column.has_default()):
                setattr(row, column.name, read_value(column, given[column.name]))
        if table.check:
            table.check(row)
        return row

    def _is_new(self, table: Table, row: Model, given: Json, stored: "_Stored") -> bool:
        twin = stored.claim_twin_of(row)
        self._ids[table.model, given["id"]] = twin or row.pk
        return twin is None

    def _save(self, table: Table, rows: list[Model]) -> None:
        files = [column.name for column in table.fields if isinstance(column, FileField)]
        for file in (getattr(row, name) for row in rows for name in files):
            file.save(file.name, file.file, save=False)
            self.stored_files.append(getattr(file.instance, file.field.name))
        table.model._default_manager.bulk_create(rows)
        parents = [link.attname for link in table.fields if link.is_relation and link.remote_field.on_delete is CASCADE]
        if alone := [row for row in rows if not any(getattr(row, parent) in self._added for parent in parents)]:
            self.to_undo.setdefault(table.name, []).extend(str(row.pk) for row in alone)
        self._added.update(row.pk for row in rows)


class _Stored:
    """The rows that an owner had before. Each is the twin of at most one in the zip, so two alike both arrive."""

    def __init__(self, table: Table, owner: Person | User) -> None:
        meta: Any = table.model._meta
        self._sets = [[meta.get_field(name).attname for name in names.split()] for names in table.same]
        self._unclaimed: set[UUID] = set()
        self._by_key: dict[tuple[object, ...], list[UUID]] = defaultdict(list)
        for row in table.rows_of(owner).values("pk", *{name for names in self._sets for name in names}).iterator():
            self._unclaimed.add(row["pk"])
            for key in self._keys(row):
                self._by_key[key].append(row["pk"])

    def claim_twin_of(self, row: Model) -> UUID | None:
        twins = (pk for key in self._keys(vars(row)) for pk in self._by_key.get(key, ()) if pk in self._unclaimed)
        twin = next(twins, None)
        self._unclaimed.discard(twin)
        return twin

    def _keys(self, row: Json) -> Iterator[tuple[object, ...]]:
        for place, names in enumerate(self._sets):
            # Two doses that belong to no reminder do not share one.
            if not any(row[name] is None and name.endswith("_id") for name in names):
                yield place, *(tuple(row[name]) if isinstance(row[name], list) else row[name] for name in names)


def _at_most(rows: Iterable[Json]) -> Iterator[Json]:
    for count, row in enumerate(rows):
        if count == MOST_ROWS:
            raise ValueError
        yield row
