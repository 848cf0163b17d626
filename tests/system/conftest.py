import subprocess
import sys
import zipfile

import pytest


@pytest.fixture(scope="session")
def wheel(pytestconfig, tmp_path_factory):
    """A folder that holds the built wheel, unpacked."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True)
    [archive] = folder.glob("*.whl")
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(folder / "unpacked")
    return folder / "unpacked"
