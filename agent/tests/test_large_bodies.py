import httpx2
import pytest


@pytest.mark.parametrize("states_its_length", [True, False])
def test_it_refuses_an_oversized_body_before_storing_it(host, monkeypatch, states_its_length):
    monkeypatch.setattr("healthmate_site.bodies.MAX_BODY_BYTES", 1000)

    def post(size):
        body = b" " * size
        content = body if states_its_length else iter([body])
        return httpx2.post(f"http://{host}/api/v1/chat", content=content, trust_env=False)

    assert post(1000).status_code == 401
    assert (post(1001).status_code, post(1001).json()["code"]) == (413, "too_large")
