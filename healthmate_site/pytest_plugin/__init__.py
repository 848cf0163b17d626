"""Gives each test run its own data folder and servers, out of reach of the developer's settings.

pyproject.toml loads it with `-p`, so that it runs before pytest-django reads the settings.
"""

import os
import shutil
import tempfile

import pytest

from healthmate_site.pytest_plugin import fixtures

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
        HEALTHMATE_EMBEDDING_MODEL="off",
        HEALTHMATE_ENV_FILE=os.devnull,
        HEALTHMATE_LOCAL_MODEL="off",
        HEALTHMATE_OUTBOUND="off",
        HEALTHMATE_WHISPER_MODEL="openai/whisper-tiny",
    )


def pytest_configure(config: pytest.Config) -> None:
    # Registered this late to override pytest-django's fixture of the same name.
    config.pluginmanager.register(fixtures)
