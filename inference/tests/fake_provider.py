"""An OpenAI-compatible server on loopback that answers from a script."""

import json
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

DEFAULT_REPLY = "A short walk is a pleasant way to stay active."


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def call_delta(*, index=0, call_id=None, name=None, arguments=""):
    return delta(tool_calls=[{"index": index, "id": call_id, "function": {"name": name, "arguments": arguments}}])


def _pieces(text, size):
    return [delta(content=text[start : start + size]) for start in range(0, len(text), size)]


class FakeProvider:
    """Each scripted step answers one chat request, in order. With none left, it says `DEFAULT_REPLY`."""

    def __init__(self):
        self.requests = []  # The JSON body of each chat request.
        self.headers = []  # The headers of every request, model lists included.
        self.models = ["fake"]
        self._script = deque()
        self._call_ids = count(1)
        self._closing = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def say(self, text, chunk=3, delay=0):
        usage = {"choices": [], "usage": {"prompt_tokens": 10, "completion_tokens": len(text)}}
        return self.raw(*_pieces(text, chunk), delta("stop"), usage, delay=delay)

    def call(self, name, arguments):
        """Call a tool. Arguments given as a string are sent as they are, valid JSON or not."""
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        opening = call_delta(call_id=f"call_{next(self._call_ids)}", name=name, arguments=text[:4])
        return self.raw(opening, call_delta(arguments=text[4:]), delta("tool_calls"))

    def fail(self, status, body=None, *, headers=None, times=None):
        """Answer with an error. Unless told how many `times`, one that is worth retrying outlasts the retries."""
        transient = body is None and (status in (408, 409, 429) or status >= 500)
        body = {"error": {"message": "Scripted failure."}} if body is None else body
        for _ in range(times or (3 if transient else 1)):
            self._script.append(lambda handler: handler.send_json(status, body, headers))
        return self

    def hang(self, text="", *, keep_alive=False):
        """Fall silent for good: before the headers, after some text, or sending only comments."""

        def step(handler):
            if text or keep_alive:
                handler.send_events(_pieces(text, 3))
            while not self._closing.wait(0.05):
                if keep_alive:
                    handler.send_piece(": keep-alive\n\n")
            handler.close_connection = True

        self._script.append(step)
        return self

    def cut(self, text):
        """Send the text, then drop the connection."""
        return self.raw(*_pieces(text, 3), drop=True)

    def linger(self, text):
        """Send a whole reply, and keep the stream open after it."""

        def step(handler):
            handler.send_events([delta("stop", content=text)])
            handler.send_piece("data: [DONE]\n\n")
            self._closing.wait()

        self._script.append(step)
        return self

    def raw(self, *chunks, delay=0, drop=False):
        self._script.append(lambda handler: handler.send_stream(chunks, delay=delay, drop=drop))
        return self


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        provider = self.server.provider
        provider.headers.append(self.headers)
        if self.path != "/v1/models":
            return self.send_json(404, {"error": {"message": "No such route."}})
        return self.send_json(200, {"object": "list", "data": [{"id": name} for name in provider.models]})

    def do_POST(self):
        provider = self.server.provider
        provider.headers.append(self.headers)
        provider.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        try:
            step = provider._script.popleft()
        except IndexError:
            return self.send_stream([*_pieces(DEFAULT_REPLY, 8), delta("stop")])
        return step(self)

    def send_json(self, status, body, headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def send_stream(self, chunks, *, delay=0, drop=False):
        self.send_events(chunks, delay=delay)
        if drop:
            self.close_connection = True
        else:
            self.send_piece("data: [DONE]\n\n")
            self.send_piece("")

    def send_events(self, chunks, *, delay=0):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for chunk in chunks:
            self.server.provider._closing.wait(delay)
            self.send_piece(f"data: {json.dumps(chunk)}\n\n")

    def send_piece(self, text):
        self.wfile.write(b"%x\r\n%b\r\n" % (len(text.encode()), text.encode()))

    def log_message(self, *args):
        pass
