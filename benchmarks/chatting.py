"""Clients that time a reply's first whole sentence, from the bare paced model and from the site's socket."""

import argparse
import asyncio
import itertools
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.running import CHECKOUT

_WHOLE_SENTENCE = re.compile(rb'"content": "[^"]*[.!?] ?"')
_SUBJECTS = ("walking", "swimming", "gardening", "dancing", "cycling", "yoga", "cooking", "singing", "golf", "fishing")
_COMPANY = ("friends", "neighbours", "cousins", "colleagues", "children", "visitors", "classmates")
_TIMES = ("in spring", "at weekends", "in the evening", "on holiday", "in winter", "after work", "outdoors")
_FORMS = ("Is {} with {} {} good for older people?", "I really enjoy {} with {} {}.", "Suggest ways of {} with {} {}.")


def messages() -> Iterator[str]:
    """No two are alike, so that no cache answers. Questions cost most, as they search the library."""
    for when, company, subject, form in itertools.cycle(itertools.product(_TIMES, _COMPANY, _SUBJECTS, _FORMS)):
        yield form.format(subject, company, when)


def read_options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model-server", type=Path, default=CHECKOUT.parent / "shared/tools/paced_model.py")
    parser.add_argument("--port", type=int, default=8100)
    return parser.parse_args()


@contextmanager
def paced_model(script: Path) -> Iterator[str]:
    """Its base URL. The first token comes after 300 ms, and then 120 at 50 a second."""
    with subprocess.Popen([sys.executable, str(script), "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


async def open_socket(port: int, authorization: str) -> ClientConnection:
    headers = {"Authorization": authorization}
    return await connect(f"ws://127.0.0.1:{port}/ws/chat", additional_headers=headers, proxy=None, open_timeout=60)


async def bare_ms(model_url: str, message: str) -> float:
    """Over a plain socket, since an HTTP library's own CPU time would flatter the site."""
    body = json.dumps({"model": "paced", "stream": True, "messages": [{"role": "user", "content": message}]}).encode()
    started = time.perf_counter()
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(model_url).port)
    writer.write(b"POST /v1/chat/completions HTTP/1.1\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))
    async for line in reader:
        if _WHOLE_SENTENCE.search(line):
            break
    writer.close()
    return 1000 * (time.perf_counter() - started)


async def site_ms(socket: ClientConnection, message: str, *, thread: str | None = None) -> float:
    """It returns once the turn has ended."""
    started, arrivals = time.perf_counter(), []
    await socket.send(json.dumps({"type": "send", "message": message, "thread": thread}))
    while (event := json.loads(await socket.recv()))["type"] != "done":
        if event["type"] == "error":
            sys.exit(event["detail"])
        if event["type"] == "delta":
            arrivals.append(time.perf_counter())
    if event["result"]["mode"] != "model":
        sys.exit(f"The model did not answer: {message}")
    return 1000 * (arrivals[0] - started)


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]
