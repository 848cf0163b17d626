import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from healthmate_site import environment


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("HEALTHMATE_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


def test_it_makes_one_private_secret_however_many_ask_at_once(data_dir):
    with ThreadPoolExecutor(16) as pool:
        [value] = set(pool.map(environment.secret, ["secret_key"] * 16))
    assert len(value) >= 50
    assert [path.name for path in data_dir.iterdir()] == ["secret_key"]
    assert stat.S_IMODE((data_dir / "secret_key").stat().st_mode) == 0o600
    assert environment.secret("encryption_key") != value


def test_it_prefers_a_secret_from_the_environment(monkeypatch):
    monkeypatch.setenv("HEALTHMATE_SECRET_KEY", "given")
    assert environment.secret("secret_key") == "given"


@pytest.mark.parametrize("name", ["plain", "my data", "健康", "a,b?c", "x" * 200])
def test_it_gives_a_socket_path_that_fits_for_any_data_folder(monkeypatch, tmp_path, name):
    monkeypatch.setenv("HEALTHMATE_DATA_DIR", str(tmp_path / name))
    database = environment.env.db_url_config(environment.database_url())
    assert database["HOST"] == str(environment.socket_root() / "postgres")
    assert len(f"{database['HOST']}/.s.PGSQL.5432".encode()) <= 103


def test_it_uses_outside_servers_when_given(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db/health")
    monkeypatch.setenv("REDIS_URL", "redis://cache/1")
    assert (environment.database_url(), environment.redis_url()) == ("postgres://db/health", "redis://cache/1")


def test_it_links_to_where_the_site_last_ran_unless_told_otherwise(monkeypatch):
    environment.remember_address("http://127.0.0.1:8123")
    assert environment.site_url() == "http://127.0.0.1:8123"
    monkeypatch.setenv("HEALTHMATE_SITE_URL", "https://health.example.org/")
    assert environment.site_url() == "https://health.example.org"


def test_it_names_the_setting_when_the_data_folder_cannot_be_made(data_dir):
    data_dir.write_text("a file")
    with pytest.raises(environment.SetupError, match="HEALTHMATE_DATA_DIR"):
        environment.data_dir()


def test_it_reads_an_env_file_saved_on_windows_but_lets_the_environment_win(tmp_path):
    env_file = tmp_path / ".env"
    env_file.write_bytes("\ufeffFIRST=健康\r\nSECOND=file\r\n".encode())
    script = "from healthmate_site.environment import env; assert (env('FIRST'), env('SECOND')) == ('健康', 'shell')"
    variables = os.environ | {"HEALTHMATE_ENV_FILE": str(env_file), "SECOND": "shell"}
    assert subprocess.run([sys.executable, "-c", script], env=variables).returncode == 0
