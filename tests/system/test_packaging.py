import shutil
import subprocess

import pytest
import yaml

from healthmate_site.serving.parts import site_parts

_ONLY_FOR_DEVELOPERS = {"__pycache__", "benchmarks", "pytest_plugin", "tests"}


@pytest.fixture
def checkout(pytestconfig):
    return pytestconfig.rootpath


def test_it_puts_every_file_of_every_package_in_the_wheel(checkout, wheel):
    packages = [path.parent for path in checkout.glob("*/__init__.py")]
    paths = [path.relative_to(checkout) for package in packages for path in package.rglob("[!.]*")]
    shipped = [path for path in paths if (checkout / path).is_file() and not _ONLY_FOR_DEVELOPERS & set(path.parts)]
    assert any(path.suffix == ".mo" for path in shipped)
    assert [path for path in shipped if not (wheel / path).exists()] == []


def test_it_runs_the_same_workers_under_compose_as_under_serve(checkout):
    def options(command):
        return {word for word in command[command.index("celery") :] if not word.startswith(("--hostname", "--include"))}

    services = yaml.safe_load((checkout / "docker-compose.yml").read_text())["services"].values()
    in_compose = [options(each["command"].split()) for each in services if " worker " in each.get("command", "")]
    in_serve = [options(part.command) for part in site_parts(host="localhost", port=8000) if "worker" in part.command]
    assert in_compose == in_serve != []


def test_it_says_in_one_sentence_that_python_is_missing(checkout, tmp_path):
    for program in ("cksum", "dirname"):
        (tmp_path / program).symlink_to(shutil.which(program))
    for name in ("run", "pyproject.toml"):
        shutil.copy(checkout / name, tmp_path)
    result = subprocess.run([tmp_path / "run"], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "HealthMate needs Python 3.11 or later, and found none on the PATH.\n"
