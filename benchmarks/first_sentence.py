"""How much later one chat's first whole sentence arrives than it does from the bare model.

python -m benchmarks.first_sentence [--model-server PATH]

The two are asked in turn, in the same run. The site is asked over its socket, and everything in a turn is on.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from websockets.sync.client import ClientConnection, connect

from benchmarks.running import CHECKOUT, cpu_s, healthy_site, sign_up, wait_until_idle

# No two are alike, so that no cache answers. Questions cost most, as they search the library.
_MESSAGES = [
    form.format(subject)
    for subject in ("walking", "swimming", "gardening", "dancing", "cycling", "yoga", "cooking", "singing", "golf")
    for form in ("Is {} good for older people?", "I really enjoy {} these days.", "Tell me something nice about {}.")
]
_WHOLE_SENTENCE = re.compile(r"[.!?]\s*$")
_WARM_UP_TURNS = 3


@contextmanager
def _paced_model(script: Path) -> Iterator[str]:
    command = [sys.executable, str(script), "--port", "0", "--tokens", "48"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def _bare_ms(client: httpx2.Client, model_url: str, message: str) -> float:
    body = {"model": "paced", "stream": True, "messages": [{"role": "user", "content": message}]}
    started = time.perf_counter()
    with client.stream("POST", f"{model_url}/chat/completions", json=body) as response:
        chunks = (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: {"))
        next(chunk for chunk in chunks if _WHOLE_SENTENCE.search(chunk["choices"][0]["delta"]["content"]))
        return 1000 * (time.perf_counter() - started)


def _site_ms(socket: ClientConnection, thread: str, message: str) -> float:
    started, arrivals = time.perf_counter(), []
    socket.send(json.dumps({"type": "send", "message": message, "thread": thread}))
    while (event := json.loads(socket.recv()))["type"] != "done":
        if event["type"] == "error":
            sys.exit(event["detail"])
        if event["type"] == "delta":
            arrivals.append(time.perf_counter())
    return 1000 * (arrivals[0] - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model-server", type=Path, default=CHECKOUT.parent / "shared/tools/paced_model.py")
    parser.add_argument("--port", type=int, default=8100)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data_dir,
        _paced_model(options.model_server) as model_url,
        healthy_site(data_dir, options.port, HEALTHMATE_LLM_BASE_URL=model_url, HEALTHMATE_LLM_MODEL="paced") as site,
        sign_up(options.port) as api,
        httpx2.Client(trust_env=False) as bare,
        connect(
            f"ws://127.0.0.1:{options.port}/ws/chat",
            additional_headers={"Authorization": api.headers["Authorization"]},
            proxy=None,
        ) as socket,
    ):
        thread = api.post("/threads", json={}).json()["id"]
        for message in _MESSAGES[:_WARM_UP_TURNS]:
            _site_ms(socket, thread, message)
        wait_until_idle(site)
        cpu_before = cpu_s(site)
        pairs = [
            (_bare_ms(bare, model_url, message), _site_ms(socket, thread, message))
            for message in _MESSAGES[_WARM_UP_TURNS:]
        ]
        cpu_ms = 1000 * (cpu_s(site) - cpu_before) / len(pairs)
    added = [ours - theirs for theirs, ours in pairs]
    print(f"Bare model: first sentence after {statistics.median(theirs for theirs, _ours in pairs):.0f} ms (median)")
    p95 = statistics.quantiles(added, n=20, method="inclusive")[-1]
    print(f"HealthMate adds {statistics.median(added):.0f} ms (median), {p95:.0f} ms (p95), over {len(added)} turns")
    print(f"CPU a turn, all processes, idle work included: {cpu_ms:.0f} ms")


if __name__ == "__main__":
    main()
