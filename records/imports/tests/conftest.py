import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from records.imports.tasks import run_imports_task


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    """The folder in which uploads wait."""
    settings.MEDIA_ROOT = tmp_path
    return tmp_path / "imports"


@pytest.fixture
def work(api, django_capture_on_commit_callbacks):
    """Does what the worker would, and gives the import as it then stands."""

    def run(job, client=api):
        with django_capture_on_commit_callbacks(execute=True):
            run_imports_task()
        return client.get(f"/api/v1/imports/{job['id']}").json()

    return run


@pytest.fixture
def upload(api, work):
    def send(content, name="file.csv", client=api, wait=True):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        response = client.post("/api/v1/imports", {"file": file}, format="multipart")
        assert response.status_code == 202, response.json()
        return work(response.json(), client) if wait else response.json()

    return send
