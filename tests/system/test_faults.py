"""Each part of a running site is killed in mid-turn."""

import os
import signal
from contextlib import ExitStack

import psutil
import pytest

from healthmate_site.serving.parts import site_parts
from tests.browser.stand_ins import PausingProvider
from tests.running_site import RunningSite, free_port, is_gone, wait_for
from tests.system.patient import OPENING, REST, Patient


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with RunningSite(
        tmp_path_factory.mktemp("faults"),
        HEALTHMATE_ALLOWED_PRIVATE_HOSTS="127.0.0.1",
        HEALTHMATE_RATE_LIMITS="off",
        HEALTHMATE_REPLY_TIMEOUT_S="20",
        HEALTHMATE_TURN_LOST_AFTER_S="8",
    ) as running:
        yield running


@pytest.fixture
def model():
    with PausingProvider() as provider:
        yield provider


@pytest.fixture
def patient(site, model):
    site.wait_until_healthy()
    return Patient(site, model)


def kill_server(site, name):
    os.kill(int((site.data_dir / "run" / f"{name}.pid").read_text()), signal.SIGKILL)


def test_it_shares_the_work_between_two_of_each_while_providers_hang_and_cut_off(site):
    port = free_port()
    web, turns, *_others = site_parts(host="127.0.0.1", port=port)
    with ExitStack() as stack:
        hanging, cutting, *models = (stack.enter_context(PausingProvider()) for _ in range(4))
        let_down = [Patient(site, hanging.hang(OPENING + "Then")), Patient(site, cutting.cut(OPENING + "Then"))]
        for one in let_down:
            one.ask()
        stack.enter_context(site.beside(*web.command))
        second_worker = psutil.Process(stack.enter_context(site.beside(*turns.command)).pid)

        def is_served_by_the_second_worker():
            # Two in a row, since the workers take turns.
            patients = [Patient(site, model) for model in models]
            for one, release in [(one, one.ask_and_hold()) for one in patients]:
                release()
                assert one.ending(port=port)["result"]["reply"].startswith(OPENING + REST)
                assert one.has_everything_once()
            return second_worker.net_connections("tcp")

        wait_for(is_served_by_the_second_worker)
        for one in let_down:
            assert "I could not answer the rest" in one.ending(port=port)["result"]["reply"]
            assert one.has_everything_once()


@pytest.mark.parametrize("victim", ["web", "valkey", "postgres"])
def test_it_finishes_the_turn_when_a_server_is_killed(site, patient, victim):
    release = patient.ask_and_hold()
    if victim == "web":
        site.child("serving.web").kill()
    else:
        kill_server(site, victim)
    release()
    assert patient.ending()["result"]["reply"].startswith(OPENING + REST)
    site.wait_until_healthy()
    assert patient.has_everything_once()


def test_it_reports_a_hung_worker_and_ends_the_turn_of_a_dead_one(site, patient):
    patient.ask_and_hold()
    worker = site.child("--queues=turns")
    worker.suspend()
    wait_for(lambda: site.health()["worker"] == "down")
    worker.kill()
    ending = patient.ending()
    assert (ending["code"], ending["result"]["reply"]) == ("interrupted", OPENING.strip())
    site.wait_until_healthy()
    assert patient.retry()["status"] == "done"
    assert patient.has_everything_once()


def test_it_leaves_nothing_behind_when_all_is_killed_and_starts_again_with_its_data(site, patient):
    patient.ask_and_hold()
    processes = site.processes()
    site.process.kill()
    for name in ("postgres", "valkey"):
        kill_server(site, name)
    site.process.wait()
    wait_for(lambda: all(map(is_gone, processes)))
    site.start()
    assert "Updating the database" not in site.output
    assert patient.ending()["code"] == "interrupted"
    assert patient.retry()["status"] == "done"
    assert patient.has_everything_once()
