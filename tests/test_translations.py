"""Each text in the source has Chinese, and the compiled catalogs say what the editable ones do."""

import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command

ROOT = Path(__file__).parent.parent
PACKAGES = sorted(path.parent.name for path in ROOT.glob("*/apps.py"))
CATALOGS = [*((package, "django") for package in PACKAGES), ("frontend", "djangojs")]
FOLDER = "locale/zh_Hans/LC_MESSAGES"


def translations(catalog):
    return {(entry.msgctxt, entry.msgid): entry.msgstr_plural or entry.msgstr for entry in catalog}


@pytest.mark.parametrize(("package", "domain"), CATALOGS)
def test_it_compiles_each_catalog_as_written(package, domain):
    written = polib.pofile(ROOT / package / FOLDER / f"{domain}.po")
    assert [entry.msgid for entry in written if not entry.translated()] == []
    assert translations(polib.mofile(ROOT / package / FOLDER / f"{domain}.mo")) == translations(written)


@pytest.mark.skipif(not shutil.which("xgettext"), reason="It needs GNU gettext.")
@pytest.mark.parametrize(("package", "domain"), CATALOGS)
def test_it_translates_every_text_in_the_source(package, domain, tmp_path, monkeypatch):
    left_out = shutil.ignore_patterns("tests", "vendor", "data", "__pycache__")
    monkeypatch.chdir(shutil.copytree(ROOT / package, tmp_path / package, ignore=left_out))
    call_command("makemessages", locale=["zh_Hans"], domain=domain, no_obsolete=True, verbosity=0)
    assert [entry.msgid for entry in polib.pofile(f"{FOLDER}/{domain}.po") if not entry.translated()] == []
