"""A model and a network that a test can hold up or break at a chosen moment."""

import threading

from inference.tests.fake_provider import FakeProvider, delta


class PausingProvider(FakeProvider):
    def pause_between(self, first, rest):
        """Say `first`, and `rest` only once the function that this returns is called."""
        released = threading.Event()

        def chunks():
            yield delta(content=first)
            released.wait(timeout=60)
            yield from (delta(content=rest), delta("stop"))

        self._script.append(lambda handler: handler.send_stream(chunks()))
        return released.set


class Line:
    """Carries the chat socket of every page that is opened after it is made."""

    def __init__(self, page):
        self._sockets = []
        self._deaf = []
        self._down = False
        page.route_web_socket("**/ws/chat", self._connect)

    def cut(self):
        self._down = True
        self._sockets[-1].close()

    def mend(self):
        self._down = False

    def go_deaf(self):
        """The open socket stays open and still sends, but hears nothing more."""
        self._deaf.append(self._sockets[-1])

    def _connect(self, socket):
        if self._down:
            socket.close()
            return
        self._sockets.append(socket)
        socket.connect_to_server().on_message(lambda frame: socket in self._deaf or socket.send(frame))
