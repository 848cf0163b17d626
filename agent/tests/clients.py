"""Reading a turn's events as outside clients do."""

import json

from asgiref.sync import async_to_sync
from websockets.sync.client import connect


@async_to_sync
async def read_events(response):
    body = b"".join([chunk async for chunk in response.streaming_content]).decode()
    return [json.loads(line.removeprefix("data: ")) for line in body.splitlines() if line.startswith("data: ")]


def stream(api, message, **fields):
    return read_events(api.post("/api/v1/chat", {"message": message, **fields}, HTTP_ACCEPT="text/event-stream"))


def deltas(events):
    return [event["text"] for event in events if event["type"] == "delta"]


class Socket:
    def __init__(self, host, *, path="/ws/chat", origin=None, **headers):
        self._connecting = connect(f"ws://{host}{path}", origin=origin, additional_headers=headers, proxy=None)

    def __enter__(self):
        self.connection = self._connecting.__enter__()
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.connection.recv(timeout=60))

    def until(self, *types):
        events = [self.receive()]
        while events[-1]["type"] not in (types or ("done", "error")):
            events.append(self.receive())
        return events
