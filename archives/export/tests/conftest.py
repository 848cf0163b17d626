from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from archives.export.tests.accounts import fill
from records.imports.tasks import run_imports_task


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture
def full(owner):
    fill(owner)
    return owner


@pytest.fixture
def export():
    """The files of a client's export, by name."""

    def download(client):
        response = client.get("/api/v1/export", HTTP_ACCEPT="application/zip")
        assert (response.status_code, response["Content-Type"]) == (200, "application/zip")
        with ZipFile(BytesIO(response.getvalue())) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    return download


@pytest.fixture
def restore(django_capture_on_commit_callbacks):
    """Uploads files as a zip, does what the worker would, and gives the import."""

    def upload(client, files, query=""):
        packed = BytesIO()
        with ZipFile(packed, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        file = SimpleUploadedFile("export.zip", packed.getvalue())
        job = client.post(f"/api/v1/imports{query}", {"file": file}, format="multipart").json()
        with django_capture_on_commit_callbacks(execute=True):
            run_imports_task()
        return client.get(f"/api/v1/imports/{job['id']}").json()

    return upload
