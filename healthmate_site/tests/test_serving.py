import pytest

from healthmate_site.environment import SetupError
from healthmate_site.serving.address import Address
from healthmate_site.serving.supervisor import Part, Supervisor


@pytest.mark.parametrize(("may_finish", "crashes"), [(True, 0), (False, 1)])
def test_it_restarts_a_part_that_ends_cleanly_only_if_it_should_not_end(may_finish, crashes):
    with Supervisor() as supervisor:
        child = supervisor.start(Part("short job", ("platform",), may_finish=may_finish, quiet=True))
        first = child.process
        assert first.wait() == 0
        supervisor.restart_the_dead()
        assert child.crashes == crashes
        assert (child.process is first) == may_finish


def test_it_pauses_before_restarting_a_part_that_keeps_crashing():
    with Supervisor() as supervisor:
        child = supervisor.start(Part("broken job", ("no_such_module",), may_finish=True))
        for _ in range(2):
            child.process.wait()
            supervisor.restart_the_dead()
        assert (child.crashes, child.process.returncode) == (2, 1)


@pytest.mark.parametrize(
    ("host", "url"),
    [("localhost", "http://localhost:8000"), ("0.0.0.0", "http://127.0.0.1:8000"), ("::", "http://[::1]:8000")],
)
def test_it_gives_an_address_that_a_browser_can_open(host, url):
    assert Address(host, 8000).url == url


@pytest.mark.parametrize("port", [-1, 0, 65536])
def test_it_refuses_a_port_that_does_not_exist(port):
    with pytest.raises(SetupError, match="from 1 to 65535"):
        Address("127.0.0.1", port).check_free()
