import json
import stat
import subprocess
import sys
from zipfile import ZipFile

import psycopg
import pytest
from django.core.management import call_command

from accounts.models import User
from healthmate_site.backups import database
from healthmate_site.backups.restoring import restore
from healthmate_site.backups.writing import back_up
from healthmate_site.embedded.locks import locked
from healthmate_site.embedded.servers import embedded_servers
from healthmate_site.environment import SetupError, run_dir, socket_root

SCAN = "labs/化验单.pdf"


@pytest.fixture
def uploads(transactional_db, owner, settings, tmp_path):
    settings.MEDIA_ROOT = folder = tmp_path / "uploads"
    (folder / "labs").mkdir(parents=True)
    (folder / SCAN).write_bytes(b"a scan")
    return folder


@pytest.fixture
def backup(uploads, tmp_path):
    return back_up(tmp_path)


def altered(backup, name, change):
    copy = backup.with_name("altered.zip")
    with ZipFile(backup) as old, ZipFile(copy, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return copy


def refusal(path, *, overwrite=True):
    with pytest.raises(SetupError) as caught:
        restore(path, overwrite=overwrite, tell=print)
    return str(caught.value)


def test_it_brings_an_older_site_back_in_an_empty_data_folder(uploads, owner, settings, tmp_path, monkeypatch):
    call_command("migrate", "inference", "0002", verbosity=0)
    try:
        older = back_up(tmp_path / "site.zip")
    finally:
        call_command("migrate", verbosity=0)
    assert stat.S_IMODE(older.stat().st_mode) == 0o600

    monkeypatch.setenv("HEALTHMATE_DATA_DIR", str(folder := tmp_path / "new"))
    with embedded_servers(durable=False):
        command = [sys.executable, "-m", "healthmate_site", "restore", older]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        with psycopg.connect(host=str(socket_root() / "postgres"), user="healthmate") as restored:
            assert restored.execute("SELECT id FROM accounts_user").fetchall() == [(owner.pk,)]
            assert restored.execute("SELECT * FROM inference_usage").fetchall() == []
    assert (folder / "uploads" / SCAN).read_bytes() == b"a scan"
    for name, key in {"secret_key": settings.SECRET_KEY, "encryption_key": settings.ENCRYPTION_KEY}.items():
        assert ((folder / name).read_text(), stat.S_IMODE((folder / name).stat().st_mode)) == (key, 0o600)


def test_it_refuses_what_would_do_harm(backup, monkeypatch):
    with pytest.raises(SetupError, match="already exists"):
        back_up(backup)
    with locked(run_dir() / "serve.lock"):
        assert "is running" in refusal(backup)
    assert "in use" in refusal(backup)  # By this test's own connection, as it would be by another host.
    assert "No such file" in refusal(backup.with_name("absent.zip"))

    whole, damaged = backup.read_bytes(), backup.with_name("damaged.zip")
    middle = len(whole) // 2
    for content in (b"", whole[:middle], whole[:middle] + bytes(16) + whole[middle + 16 :]):
        damaged.write_bytes(content)
        assert "damaged" in refusal(damaged)

    for news in ({"version": "99.0.0"}, {"migrations": [["accounts", "9999_later"]]}):
        newer = altered(backup, "manifest.json", lambda old, news=news: json.dumps(json.loads(old) | news))
        assert "newer HealthMate" in refusal(newer)

    monkeypatch.setenv("HEALTHMATE_ENCRYPTION_KEY", "another")
    assert "HEALTHMATE_ENCRYPTION_KEY" in refusal(backup)


def test_it_replaces_data_only_when_told_and_loses_none_if_that_fails(backup, uploads, owner, monkeypatch):
    monkeypatch.setattr(database, "has_other_clients", lambda: False)
    User.objects.filter(pk=owner.pk).update(username="later")
    (uploads / "later.csv").write_text("later")

    def state():
        return User.objects.get().username, (uploads / "later.csv").exists(), (uploads / SCAN).exists()

    assert "--overwrite" in refusal(backup, overwrite=False)
    assert "Nothing was changed" in refusal(altered(backup, "database.sql", lambda script: script + b"SELECT 1/0;"))
    assert state() == ("later", True, True)

    told = []
    restore(backup, overwrite=True, tell=told.append)
    assert state() == ("owner", False, True)
    with ZipFile(told[0].partition("kept in ")[2]) as kept:
        assert kept.read("uploads/later.csv") == b"later"
