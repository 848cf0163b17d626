"""A provider on loopback. Each channel's tests give it the rules that the provider documents."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Call:
    path: str
    query: dict
    headers: object
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def form(self):
        return dict(parse_qsl(self.content.decode()))


class FakeService:
    """`rules(call)` gives a status and a JSON body, unless an answer has been scripted with `answer_next`."""

    def __init__(self):
        self.calls = []
        self.rules = lambda call: (200, {"errcode": 0})
        self._script = deque()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def answer_next(self, status, body=None, **headers):
        self._script.append((status, body, headers))

    def answer(self, call):
        self.calls.append(call)
        return self._script.popleft() if self._script else (*self.rules(call), {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url, content = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"]))
        call = Call(url.path, dict(parse_qsl(url.query)), self.headers, content)
        status, body, headers = self.server.service.answer(call)
        content = b"" if body is None else json.dumps(body).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
