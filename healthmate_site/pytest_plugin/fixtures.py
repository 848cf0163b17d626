from collections.abc import Iterator

import pytest

from healthmate_site.embedded.servers import embedded_servers


@pytest.fixture(scope="session")
def servers() -> Iterator[None]:
    """PostgreSQL and Valkey. Tests that use the database get them unasked."""
    with embedded_servers(durable=False):
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers: None, django_db_modify_db_settings: None) -> None:
    """pytest-django asks for this before it creates the test database."""
