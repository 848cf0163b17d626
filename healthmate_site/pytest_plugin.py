"""Gives each test run its own data folder and servers, out of reach of the developer's settings.

pyproject.toml loads it with `-p`, so that it runs before pytest-django reads the settings.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator

import pytest

from healthmate_site.embedded.servers import embedded_servers

_DROPPED_PREFIXES = ("HEALTHMATE_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CELERY_", "OPENAI_")
_KEPT = {"HEALTHMATE_CACHE_DIR", "HEALTHMATE_CONDA_CHANNEL"}


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # The imports above have read `.env`, so its values are dropped too.
    for name in [name for name in os.environ if name.startswith(_DROPPED_PREFIXES) and name not in _KEPT]:
        del os.environ[name]
    folder = tempfile.mkdtemp(prefix="healthmate-test-")
    early_config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    os.environ.update(
        HEALTHMATE_DATA_DIR=folder,
        HEALTHMATE_ENV_FILE=os.devnull,
        HEALTHMATE_LOCAL_MODEL="off",
        HEALTHMATE_OUTBOUND="off",
    )


def pytest_configure(config: pytest.Config) -> None:
    # Registered this late to override pytest-django's fixture of the same name.
    config.pluginmanager.register(_ServerFixtures())


class _ServerFixtures:
    @pytest.fixture(scope="session")
    def servers(self) -> Iterator[None]:
        """PostgreSQL and Valkey. Tests that use the database get them unasked."""
        with embedded_servers(durable=False):
            yield

    @pytest.fixture(scope="session")
    def django_db_modify_db_settings(self, servers: None, django_db_modify_db_settings: None) -> None:
        """pytest-django asks for this before it creates the test database."""
