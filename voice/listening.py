"""Speech to text: what the request does, then what the worker does."""

import json
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import IO, TYPE_CHECKING, cast
from uuid import UUID

from django.conf import settings
from kombu.exceptions import OperationalError

from accounts.models import User
from inference.speech import whisper_files
from language.script import Language
from voice import calls, tasks
from voice.errors import CannotListen
from voice.loading import Shelf
from voice.recordings import as_floats, decode
from voice.signals import speech_heard
from voice.status import State, current_status, report

if TYPE_CHECKING:
    from voice.recognizer import Recognizer

_QUEUE_S = 60
# A first use waits for the download, which carries on if the request gives up.
_FIRST_USE_S = 30 * 60


@dataclass(frozen=True)
class Transcript:
    text: str
    language: Language


def transcribe(*, user: User, recording: IO[bytes]) -> Transcript:
    samples, language, status = decode(recording), user.person.language, current_status()
    if status.state == State.OFF:
        raise CannotListen(status.detail, "speech_off")
    try:
        answer = calls.call(
            lambda call_id: tasks.transcribe_task.delay(call_id=call_id, user_id=user.pk, language=language),
            samples,
            queue_s=_QUEUE_S,
            answer_s=_FIRST_USE_S,
            is_held_up=lambda: current_status().state in (State.DOWNLOADING, State.LOADING),
        )
    except calls.NoAnswerError:
        status = current_status()
        raise CannotListen(status.detail if status.state == State.FAILED else None) from None
    return Transcript(**json.loads(answer))


def prepare_to_listen() -> None:
    """Only a head start: a recording loads the model too."""
    if current_status().state in (State.IDLE, State.FAILED):
        # The worker may still have to start. Told that all is idle, a page would send and show no progress.
        report(State.LOADING, lifetime_s=_QUEUE_S)
    with suppress(OperationalError):
        tasks.load_recognizer_task.delay()


def answer_with_transcript(*, call_id: str, user_id: UUID, language: str) -> None:
    """`language` is the user's own, which settles a doubtful case."""
    from voice.recognizer import find_speech

    transcript = Transcript("", cast(Language, language))
    with calls.answering(call_id) as line:
        samples = as_floats(calls.take_question(line))
        if passages := find_speech(samples):
            loading = load_recognizer()
            while wait([loading], timeout=1).not_done:
                if not line.is_connected():
                    return
            if loading.exception():
                return
            transcript = Transcript(*loading.result().transcribe(passages, usual=transcript.language))
        line.send(json.dumps(asdict(transcript)).encode())
    if transcript.text:
        speech_heard.send_robust(None, user_id=user_id, samples=samples, **asdict(transcript))


def load_recognizer() -> "Future[Recognizer]":
    loading = _recognizers.request(settings.WHISPER_MODEL)
    if loading.done():
        report(State.FAILED if loading.exception() else State.READY)
    return loading


def _load(name: str) -> "Recognizer":
    reported_at = 0.0

    def on_progress(share: float) -> None:
        nonlocal reported_at
        if share >= 1:
            report(State.LOADING)
        elif time.monotonic() - reported_at > 0.5:
            reported_at = time.monotonic()
            report(State.DOWNLOADING, round(share, 3))

    report(State.LOADING)
    try:
        from voice.recognizer import Recognizer

        recognizer = Recognizer(whisper_files.obtain(name, on_progress=on_progress))
    except Exception:
        report(State.FAILED)
        raise
    report(State.READY)
    return recognizer


_recognizers = Shelf(_load, retry_after_s=10)
