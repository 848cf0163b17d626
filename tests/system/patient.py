"""A user of a running site who has a model of their own, and a client that keeps trying, as the page does."""

import secrets
from contextlib import suppress

import httpx2
from websockets.exceptions import WebSocketException

from agent.tests.clients import Socket
from chat.events import text_of
from tests.running_site import wait_for

# The direct path stores the reading, and the question goes on to the model.
MESSAGE = "BP 150/95, should I worry?"
OPENING, REST = "Rest for a while. ", "Then measure again."


class Patient:
    def __init__(self, site, model):
        self._model, self._port, self.events = model, site.port, []
        self.api = httpx2.Client(base_url=f"{site.url}/api/v1", timeout=120, trust_env=False)
        account = {"email": f"{secrets.token_hex(4)}@example.com", "password": secrets.token_hex()}
        token = self.api.post("/auth/signup", json=account | {"language": "en", "timezone": "UTC"}).json()["token"]
        self.api.headers.update({"Authorization": f"Bearer {token}", "Connection": "close"})
        self.api.post("/connections", json={"base_url": model.url, "model": "fake"}).raise_for_status()

    def ask(self):
        """Returns once the first sentence has arrived."""
        with self._socket(self._port) as socket:
            socket.send(type="send", message=MESSAGE, key="only-once")
            self.events = socket.until("delta", "done", "error")
        assert self.events[-1]["type"] == "delta", self.events

    def ask_and_hold(self):
        """Gives a function that lets the model finish."""
        release = self._model.pause_between(OPENING + REST[:4], REST[4:])
        self.ask()
        return release

    def ending(self, *, port=None):
        """The turn's last event, by resuming for as long as it takes."""

        def has_resumed():
            with suppress(OSError, WebSocketException), self._socket(port or self._port) as socket:
                socket.send(type="resume", turn=self.events[0]["turn"], after=self.events[-1]["seq"])
                while self.events[-1]["type"] not in ("done", "error"):
                    self.events.append(socket.receive())
            return self.events[-1]["type"] in ("done", "error")

        wait_for(has_resumed)
        assert [event["seq"] for event in self.events] == list(range(1, len(self.events) + 1))
        assert text_of(self.events) == self.events[-1]["result"]["reply"]
        return self.events[-1]

    def retry(self):
        return self.api.post(f"/turns/{self.events[0]['turn']}/retry").json()

    def has_everything_once(self):
        again = self.api.post("/chat", json={"message": MESSAGE, "key": "only-once"}).json()
        messages = self.api.get(f"/threads/{self.events[0]['thread']}/messages").json()["results"]
        assert again.get("turn", again.get("id")) == self.events[0]["turn"]
        assert [message["role"] for message in messages] == ["user", "assistant"]
        assert sorted(float(one["value"]) for one in self.api.get("/readings").json()["results"]) == [95, 150]
        return True

    def _socket(self, port):
        return Socket(f"127.0.0.1:{port}", Authorization=self.api.headers["Authorization"])
