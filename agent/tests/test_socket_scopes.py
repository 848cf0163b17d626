import pytest
from websockets.exceptions import InvalidStatus

from accounts.models import TokenScope
from accounts.tokens import create_token
from agent.tests.clients import Socket


@pytest.mark.parametrize(("path", "expected"), [("/ws/chat", {"full", "chat"}), ("/ws/inbox", {"full", "read"})])
def test_it_opens_a_socket_only_to_the_scopes_that_may_use_it(host, owner, path, expected):
    def opens(scope):
        try:
            with Socket(host, path=path, Authorization=f"Bearer {create_token(user=owner, name='a', scope=scope)[1]}"):
                return True
        except InvalidStatus:
            return False

    assert set(filter(opens, TokenScope.values)) == expected
