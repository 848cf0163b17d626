"""The time from the end of speech to the first spoken word, through the whole site.

python -m benchmarks.spoken_reply [--model-server PATH]

A clip is uploaded, its text is sent over the socket, and the reply's first sentence is turned into audio. The pause
by which a page knows that speech has ended comes on top.
"""

import json
import os
import statistics
import sys
import tempfile
import time

import httpx2
from websockets.sync.client import ClientConnection, connect

from benchmarks.chatting import paced_model, read_options
from benchmarks.running import cpu_s, healthy_site, sign_up, wait_until_idle
from benchmarks.transcription import Clip, synthesised
from language.sentences import split_sentences

_KINDS = {
    "A reading": tuple(f"My blood pressure is {120 + 3 * step} over {72 + step}." for step in range(6)),
    "A question for the model": tuple(
        f"Is {subject} good for older people?"
        for subject in ("walking", "swimming", "gardening", "dancing", "cycling", "singing")
    ),
}


def _steps_s(api: httpx2.Client, socket: ClientConnection, clip: Clip) -> tuple[float, float, float]:
    """Listening, the first sentence, and speaking it."""
    started = time.perf_counter()
    text = api.post("/voice/transcriptions", files={"audio": clip.content}).raise_for_status().json()["text"]
    heard = time.perf_counter()
    socket.send(json.dumps({"type": "send", "message": text}))
    sentence = split_sentences(_next_event(socket, "delta")["text"])[0]
    answered = time.perf_counter()
    if not api.post("/voice/speech", json={"text": sentence}).headers["Content-Type"].startswith("audio/"):
        sys.exit("Piper did not speak.")
    spoken = time.perf_counter()
    _next_event(socket, "done")
    return heard - started, answered - heard, spoken - answered


def _next_event(socket: ClientConnection, kind: str) -> dict[str, str]:
    while (event := json.loads(socket.recv()))["type"] != kind:
        if event["type"] == "error":
            sys.exit(event["detail"])
    return dict(event)


def main() -> None:
    options = read_options(__doc__)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    clips = {kind: list(synthesised(sentences)) for kind, sentences in _KINDS.items()}
    [greeting] = synthesised(("Good morning, how are you today?",))
    with (
        tempfile.TemporaryDirectory() as data_dir,
        paced_model(options.model_server) as model_url,
        healthy_site(data_dir, options.port, HEALTHMATE_LLM_BASE_URL=model_url, HEALTHMATE_LLM_MODEL="paced") as site,
        sign_up(options.port) as api,
        connect(
            f"ws://127.0.0.1:{options.port}/ws/chat",
            additional_headers={"Authorization": api.headers["Authorization"]},
            proxy=None,
        ) as socket,
    ):
        wait_until_idle(site)
        print(f"The first use, with the models not yet loaded: {sum(_steps_s(api, socket, greeting)):.1f} s")
        for kind, spoken in clips.items():
            cpu_before = cpu_s(site)
            rows = [_steps_s(api, socket, clip) for clip in spoken]
            listening, answering, speaking = (statistics.median(column) for column in zip(*rows, strict=True))
            print(
                f"{kind}: {statistics.median(map(sum, rows)):.2f} s (median), {max(map(sum, rows)):.2f} s at worst; "
                f"listening {listening:.2f}, first sentence {answering:.2f}, speaking {speaking:.2f}; "
                f"{(cpu_s(site) - cpu_before) / len(rows):.1f} s of CPU a turn"
            )


if __name__ == "__main__":
    main()
