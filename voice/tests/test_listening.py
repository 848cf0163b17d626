import itertools
import queue
import threading

import numpy as np
import pytest
from redis import Redis

from inference.speech import whisper_files
from inference.tests.fake_hub import FakeHub
from voice import calls, loading, tasks
from voice.signals import speech_heard
from voice.status import State, report
from voice.tests.sounds import RATE, encode, speech
from voice.tests.test_recordings import upload


@pytest.fixture
def heard():
    signals = queue.SimpleQueue()

    def receiver(**arguments):
        signals.put(arguments)

    speech_heard.connect(receiver)
    yield signals
    speech_heard.disconnect(receiver)


def test_it_hears_speech_but_not_noise_and_stores_neither(voice_worker, api, owner, heard, settings):
    owner.person.language = "zh"
    owner.person.save()
    for noise in (np.zeros(RATE), np.random.default_rng(0).normal(size=2 * RATE) / 10):
        assert upload(api, encode(noise)).json() == {"text": "", "language": "zh"}

    said = speech("My blood pressure was 135 over 85 this morning.")
    transcript = upload(api, encode(said, "webm", "libopus")).json()

    assert transcript["language"] == "en"
    assert all(word in transcript["text"] for word in ("blood pressure", "135", "85"))
    signal = heard.get(timeout=30)
    assert (signal["user_id"], signal["text"], signal["language"]) == (owner.pk, transcript["text"], "en")
    assert len(signal["samples"]) / 16_000 == pytest.approx(len(said) / RATE, abs=0.1)
    assert api.get("/api/v1/voice/status").json()["state"] == "ready"
    with Redis.from_url(settings.REDIS_URL) as redis:
        assert not redis.keys("voice:*")


def test_it_says_why_when_the_model_cannot_be_had(voice_worker, api, settings, tmp_path):
    settings.WHISPER_MODEL = str(tmp_path)
    response = upload(api, encode(speech("Good morning to you.")))
    assert response.status_code == 503
    assert "could not be loaded" in response.json()["detail"]
    assert api.get("/api/v1/voice/status").json()["state"] == "failed"


def test_it_shows_progress_while_the_worker_has_yet_to_start(api, monkeypatch):
    asked = []
    for task in (tasks.load_recognizer_task, tasks.load_voice_task):
        monkeypatch.setattr(task, "delay", lambda **arguments: asked.append(arguments))
    response = api.post("/api/v1/voice/status")
    assert (response.status_code, response.json()["state"]) == (202, "loading")
    assert asked == [{}, {"voice": "en_US-ljspeech-medium"}]

    report(State.READY)
    assert api.post("/api/v1/voice/status").json()["state"] == "ready"


@pytest.mark.parametrize(
    ("text", "ran_on", "is_noise"),
    [
        ("血压、高压、低压、血糖、血压、高压、低压", True, True),
        ("血压。", False, False),
        ("我的血压有点高，血压高", True, False),
        ("谢谢观看！", False, True),
    ],
)
def test_it_drops_what_whisper_copies_from_its_hint_or_from_subtitles(text, ran_on, is_noise):
    from voice.recognizer import _Attempt

    assert _Attempt(text, "zh", log_probability=-0.3, no_speech_probability=0.1, ran_on=ran_on).is_noise is is_noise


def test_it_can_be_turned_off(api, settings):
    limits = {"progress": None, "max_seconds": 120, "max_bytes": 16 * 2**20}
    assert api.get("/api/v1/voice/status").json().items() >= (limits | {"state": "idle"}).items()
    settings.WHISPER_MODEL = "off"
    assert api.get("/api/v1/voice/status").json()["state"] == "off"
    assert upload(api, encode(np.zeros(RATE))).json()["code"] == "speech_off"


def test_it_downloads_a_converted_model_once_with_progress(settings, tmp_path):
    shares = []
    with FakeHub() as hub:
        settings.HUB_URL, settings.CACHE_DIR = hub.url, tmp_path
        hub.repositories["ready/made"] = {"model.bin": b"weights", "tokenizer.json": b"{}", "README.md": b"Hello"}
        folder = whisper_files.obtain("ready/made", on_progress=shares.append)
    assert whisper_files.obtain("ready/made", on_progress=shares.append) == folder
    assert {file.name for file in folder.iterdir()} == {"model.bin", "tokenizer.json"}
    assert shares == [0, 7 / 9, 1, 1]


def test_it_gives_up_on_a_worker_that_is_absent_or_dies(transactional_db, monkeypatch):
    def die(call_id):
        with calls.answering(call_id) as line:
            questions.append(calls.take_question(line))

    questions = []
    monkeypatch.setattr(calls, "_POLL_S", 0.05)
    with pytest.raises(calls.NoAnswerError):
        calls.call(lambda call_id: None, b"audio", queue_s=0, answer_s=3600)
    with pytest.raises(calls.NoAnswerError):
        calls.call(
            lambda call_id: threading.Thread(target=die, args=[call_id]).start(), b"audio", queue_s=60, answer_s=3600
        )
    assert questions == [b"audio"]


def test_it_outwaits_its_limit_while_the_worker_is_known_to_be_held_up(transactional_db, monkeypatch):
    def answer():
        with calls.answering(call_ids[0]) as line:
            line.send(calls.take_question(line).upper())

    def is_held_up():
        if next(looks) == 2:
            threading.Thread(target=answer).start()
        return True

    call_ids, looks = [], itertools.count()
    monkeypatch.setattr(calls, "_POLL_S", 0.01)
    assert calls.call(call_ids.append, b"words", queue_s=0, answer_s=3600, is_held_up=is_held_up) == b"WORDS"


def test_it_lets_go_of_an_idle_model_and_loads_it_again(monkeypatch):
    monkeypatch.setattr(loading, "IDLE_S", 0)
    keepers = []
    shelf = loading.Shelf(lambda name: keepers.append(threading.current_thread()) or len(keepers), retry_after_s=0)
    assert shelf.request("model").result() == 1
    keepers[0].join()
    assert shelf.request("model").result() == 2
