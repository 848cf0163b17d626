import pytest


@pytest.fixture(scope="session")
def _embedding_model():
    from django.core.management import call_command
    from django.test import override_settings

    from inference.embeddings import files

    with override_settings(EMBEDDING_MODEL=""):
        call_command("fetch_embedding_model")
        return files.folder()


@pytest.fixture
def real_embeddings(_embedding_model, settings):
    """The real embedding model, which is otherwise off in tests. The first use on a machine downloads it."""
    settings.EMBEDDING_MODEL = str(_embedding_model)
