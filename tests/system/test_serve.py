"""`healthmate serve`, run from the built wheel."""

import re
import stat
from contextlib import suppress

import httpx2
import psutil
import pytest

from tests.running_site import RunningSite, free_port, is_gone


@pytest.fixture(scope="module")
def own_site(tmp_path_factory, wheel):
    folder = tmp_path_factory.mktemp("serve") / ("健康 data, in a path too long for a socket " + "x" * 60)
    folder.mkdir()
    with RunningSite(folder, PYTHONPATH=str(wheel)) as site:
        yield site


def test_it_starts_healthy_and_prints_its_address_and_the_administrators_link(own_site):
    assert own_site.health() == {
        "status": "ok",
        "database": "ok",
        "redis": "ok",
        "worker": "ok",
        "local_model": "off",
        "embeddings": "off",
        "speech": "idle",
    }
    assert f"running at {own_site.url} " in own_site.output
    assert f"{own_site.url}/" in own_site.output


def test_it_serves_a_chinese_page_with_its_styles(own_site):
    with httpx2.Client(base_url=own_site.url, follow_redirects=True, trust_env=False) as browser:
        page = browser.get("/accounts/login/", headers={"Accept-Language": "zh-CN"}).text
        assert "登录" in page
        assert browser.get(re.search(r'href="([^"]+\.css[^"]*)"', page)[1]).status_code == 200


def test_it_opens_no_port_but_the_sites(own_site):
    listening = set()
    for child in psutil.Process(own_site.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            listening |= {each.laddr for each in child.net_connections("tcp") if each.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", own_site.port)}


def test_it_keeps_its_data_from_other_users(own_site):
    for path in own_site.data_dir.iterdir():
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path


def test_it_refuses_a_second_copy_in_one_sentence(own_site):
    second = own_site.run("serve", "--port", str(free_port()))
    assert second.returncode == 1
    [sentence] = second.stderr.splitlines()
    assert "already running" in sentence
    assert own_site.url in sentence


def test_it_refuses_a_busy_port_in_one_sentence(own_site, tmp_path):
    second = RunningSite(tmp_path).run("serve", "--port", str(own_site.port))
    assert second.returncode == 1
    [sentence] = second.stderr.splitlines()
    assert f"Port {own_site.port} is already in use" in sentence


def test_it_shares_its_servers_with_another_command(own_site):
    postgres = own_site.child("bin/postgres")
    assert "[X] 0001_initial" in own_site.run("showmigrations", "accounts").stdout
    assert not is_gone(postgres)


def test_it_stops_all_that_it_started(own_site):
    processes = own_site.processes()
    own_site.process.terminate()
    assert own_site.process.wait(timeout=60) == 0
    assert [process for process in processes if not is_gone(process)] == []
