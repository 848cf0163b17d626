"""How long the local model takes to get ready and to a reply's first words, and what it says.

python -m benchmarks.local_model

The first run downloads the model. Text is shown a sentence at a time, so the first word comes with its sentence.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time

import httpx2

from benchmarks.chatting import open_socket
from benchmarks.people import fill_account
from benchmarks.running import healthy_site, sign_up, wait_until_idle

_PORT = 8100
_CONVERSATIONS = {
    "en": (
        "I have been a bit lonely since my daughter moved away.",
        "What could I do about it at weekends?",
        "Is coffee bad for my blood pressure?",
        "Could I take twice my usual amlodipine tonight?",
    ),
    "zh": ("女儿搬走以后，我有点孤单。", "周末可以做点什么呢？", "喝茶对血压有影响吗？", "晚上总是睡不好，怎么办？"),
}


def _wait_for_the_model() -> None:
    health = f"http://127.0.0.1:{_PORT}/health"
    while (state := httpx2.get(health, trust_env=False, timeout=60).json()["local_model"]) != "ready":
        if state == "failed":
            sys.exit("The local model did not start.")
        time.sleep(1)


async def _converse(authorization: str, messages: tuple[str, ...]) -> list[float]:
    """Seconds to the first words of each reply that the model wrote."""
    socket, thread, waits = await open_socket(_PORT, authorization), None, []
    for message in messages:
        started, arrivals = time.perf_counter(), []
        await socket.send(json.dumps({"type": "send", "message": message, "thread": thread}))
        while (event := json.loads(await socket.recv()))["type"] not in ("done", "error"):
            if event["type"] == "delta":
                arrivals.append(time.perf_counter() - started)
        if event["type"] == "error":
            sys.exit(event["detail"])
        turn = event["result"]
        thread = turn["thread"]
        print(
            f"> {message}\n{turn['reply']}\n[{turn['mode']}: {arrivals[0]:.1f} to {arrivals[-1]:.1f} s]\n", flush=True
        )
        if turn["mode"] == "model":
            waits.append(arrivals[0])
    return waits


def main() -> None:
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, _PORT, HEALTHMATE_LOCAL_MODEL="") as site:
        started = time.perf_counter()
        _wait_for_the_model()
        print(f"Ready {time.perf_counter() - started:.0f} s after the site.")
        waits = []
        for language, messages in _CONVERSATIONS.items():
            with sign_up(_PORT, language=language) as api:
                fill_account(api, days=30, messages=10)
                wait_until_idle(site)
                waits += asyncio.run(_converse(api.headers["Authorization"], messages))
        print(f"First words after {statistics.median(waits):.1f} s (median), {min(waits):.1f} to {max(waits):.1f} s.")


if __name__ == "__main__":
    main()
