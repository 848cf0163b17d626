import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psycopg
import pytest
import redis

from healthmate_site.embedded import programs
from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.environment import SetupError, redis_url, socket_root


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("HEALTHMATE_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def only_valkey(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://elsewhere/health")


@pytest.fixture
def empty_mirror():
    class NothingHere(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        do_HEAD = do_GET  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), NothingHere) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/conda-forge"
        server.shutdown()


def test_it_runs_postgres_with_pgvector_and_keeps_rows_out_of_its_log(data_dir):
    with (
        embedded_servers(durable=False),
        psycopg.connect(host=str(socket_root() / "postgres"), user="healthmate") as database,
    ):
        database.execute("CREATE EXTENSION vector")
        assert database.execute("SELECT '[0,3]'::vector <-> '[4,0]'").fetchone() == (5,)
        database.execute("CREATE TABLE notes (text text UNIQUE)")
        with pytest.raises(psycopg.IntegrityError):
            database.execute("INSERT INTO notes VALUES ('diabetes'), ('diabetes')")
    assert "diabetes" not in (data_dir / "run" / "postgres.log").read_text()


def test_it_stops_a_server_only_when_its_last_user_leaves(only_valkey, data_dir):
    with ExitStack() as later_user, redis.from_url(redis_url()) as client:
        with embedded_servers():
            later_user.enter_context(embedded_servers())
        assert client.ping()
    assert not (data_dir / "valkey" / "valkey.sock").exists()
    assert not (data_dir / "postgres").exists()


def test_it_leaves_alone_a_database_of_another_major_version(data_dir):
    (data_dir / "postgres").mkdir(parents=True)
    (data_dir / "postgres" / "PG_VERSION").write_text("12\n")
    with pytest.raises(SetupError, match="made by PostgreSQL 12"), embedded_servers():
        pass


def test_it_explains_a_failed_download_in_one_sentence(monkeypatch, tmp_path, empty_mirror):
    monkeypatch.setenv("HEALTHMATE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(programs, "_SYSTEM_CACHE", tmp_path)
    monkeypatch.setenv("HEALTHMATE_CONDA_CHANNEL", empty_mirror)
    with pytest.raises(SetupError, match=r"\A.*could not be downloaded.*HEALTHMATE_CONDA_CHANNEL.*\Z"):
        programs.program("postgres")
