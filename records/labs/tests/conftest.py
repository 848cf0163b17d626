import pytest


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    """Lists the stored files."""
    settings.MEDIA_ROOT = tmp_path
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]
