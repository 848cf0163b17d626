from collections.abc import Iterator

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

from healthmate_site.embedded.servers import embedded_servers

_FILLED_BY_MIGRATE = {"auth_group", "auth_group_permissions", "auth_permission", "django_content_type"}


@pytest.fixture(scope="session")
def servers() -> Iterator[None]:
    """PostgreSQL and Valkey. Tests that use the database get them unasked."""
    with embedded_servers(durable=False):
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers: None, django_db_modify_db_settings: None) -> None:
    """pytest-django asks for this before it creates the test database."""


@pytest.fixture(scope="session", autouse=True)
def _quick_flush() -> Iterator[None]:
    """After a test that commits, Django would truncate every table and make the permissions again, for 0.3 s."""

    def empty_the_tables(test: TransactionTestCase) -> None:
        tables = sorted(set(connection.introspection.django_table_names(include_views=False)) - _FILLED_BY_MIGRATE)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(tables)}; " + "".join(f"DELETE FROM {name};" for name in tables))  # noqa: S608

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", empty_the_tables)
        yield
