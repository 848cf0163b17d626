"""Reads that every turn makes, written by the ORM once and planned by PostgreSQL once.

Building and planning a small query costs several times what running it does. Everything else uses the ORM as usual.
"""

from collections.abc import Callable, Mapping
from copy import copy
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]
from django.db.models import Expression, Field, Lookup, QuerySet
from django.utils.functional import cached_property
from psycopg.sql import quote

RowT = TypeVar("RowT")


class Slot(Expression):
    """Stands for an argument while the queryset is built."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class AnyOf(Lookup[Any]):
    """`__in`, for a slot that holds a list: `filter(AnyOf(F("pk"), ids))`."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", [*params, self.rhs]


class Prepared(Generic[RowT]):
    """Decorates a function from slots to a queryset. Called with a plain value for each slot, it lists the rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, RowT]]) -> None:
        self._build = build

    def __call__(self, **values: object) -> list[RowT]:
        template, compiled, sql = self._written
        if not (rows := run_prepared(sql, values)):
            return []
        # The ORM makes objects of the rows, as if it had fetched them.
        compiler, queryset = copy(compiled), template.all()
        compiler.execute_sql = lambda *args, **options: [rows]
        queryset.query.get_compiler = lambda *args, **options: compiler
        return list(queryset)

    def first(self, **values: object) -> RowT | None:
        return next(iter(self(**values)), None)

    @cached_property
    def _written(self) -> tuple[Any, Any, str]:
        template = self._build(*map(Slot, signature(self._build).parameters))
        compiler = template.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        # Constants go into the text, or a plan that is kept could not use a partial index.
        filled = (f"%({one.name})s" if isinstance(one, Slot) else quote(one).replace("%", "%%") for one in params)
        return template, compiler, sql.replace("%%", "%%%%") % tuple(filled)


def run_prepared(sql: str, values: Mapping[str, Any]) -> list[Any]:
    """The rows of a statement with `%(name)s` placeholders, whose plan the connection keeps."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.cursor = ServerBindingCursor(connection.connection)
        cursor.execute(sql, values)
        return list(cursor.fetchall())
