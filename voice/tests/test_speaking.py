import io
import threading
import wave

import pytest
from websockets.sync.server import serve

from inference.hub import DownloadError
from inference.tests.fake_hub import FakeHub
from voice import speaking
from voice.loading import Shelf

SETTINGS = "/api/v1/voice/settings"


def speak(api, text):
    return api.post("/api/v1/voice/speech", {"text": text})


def _seconds(response):
    assert response["Content-Type"] == "audio/wav"
    with wave.open(io.BytesIO(response.content)) as file:
        return file.getnframes() / file.getframerate()


@pytest.fixture
def microsoft(settings, monkeypatch):
    """Stands in for Microsoft's speech service, and lists what it is asked to say."""
    requests = []

    def answer(socket):
        requests.append(next(message for message in socket if "Path:ssml" in message))
        head = b"X-RequestId:1\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
        socket.send(len(head).to_bytes(2) + head + b"an mp3")
        socket.send("Path:turn.end\r\n\r\n{}")

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr("edge_tts.communicate.WSS_URL", f"ws://127.0.0.1:{server.socket.getsockname()[1]}/?a=b")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        settings.OUTBOUND = True
        yield server, requests


def test_it_speaks_with_piper_at_the_chosen_speed(voice_worker, api):
    api.patch(SETTINGS, {"speed": 0.5})
    slow = _seconds(speak(api, "It was **135/85** this morning."))
    api.patch(SETTINGS, {"speed": 2})
    assert 0.5 < _seconds(speak(api, "It was **135/85** this morning.")) < slow / 1.5


def test_it_leaves_it_to_the_browser_when_a_voice_cannot_be_fetched(voice_worker, api, settings, tmp_path, monkeypatch):
    piper_voices = Shelf(speaking._load, retry_after_s=3600)
    monkeypatch.setattr(speaking, "piper_voices", piper_voices)
    with FakeHub() as hub:
        settings.HUB_URL, settings.CACHE_DIR = hub.url, tmp_path
        assert speak(api, "135/85，不错。").json() == {"spoken": "高压135低压85，不错。", "language": "zh"}
        attempt = piper_voices.request("zh_CN-huayan-medium")
        assert isinstance(attempt.exception(), DownloadError)
        assert speak(api, "再见。").json()["spoken"] == "再见。"
        assert piper_voices.request("zh_CN-huayan-medium") is attempt


def test_it_sends_text_to_microsoft_only_by_choice(voice_worker, api, microsoft, settings):
    server, requests = microsoft
    assert speak(api, "Hello.")["Content-Type"] == "audio/wav"
    api.patch(SETTINGS, {"engine": "edge", "voice_en": "en-US-GuyNeural", "speed": 0.8})

    response = speak(api, "Take 5 mg.")
    assert (response["Content-Type"], response.content) == ("audio/mpeg", b"an mp3")
    settings.OUTBOUND = False
    assert speak(api, "Not this.").json()["spoken"] == "Not this."
    [request] = requests
    assert all(part in request for part in ("Take 5 milligrams.", "GuyNeural", "rate='-20%'"))

    settings.OUTBOUND = True
    server.shutdown()
    assert speak(api, "It is down.").json()["spoken"] == "It is down."


def test_it_gives_the_browser_the_words_to_say(api):
    assert speak(api, "👍 [1]").json() == {"spoken": "", "language": "en"}
    api.patch(SETTINGS, {"engine": "browser"})
    assert speak(api, "Call **911**.").json() == {"spoken": "Call nine one one.", "language": "en"}
    assert speak(api, "a" * 2001).status_code == 400


def test_it_keeps_each_users_settings_apart(api, outsider_api):
    changed = api.patch(SETTINGS, {"voice_en": "en_US-john-medium", "speed": 0.8, "speak_replies": True}).json()
    assert api.get(SETTINGS).json() == changed
    assert (changed["voice_en"], changed["speed"], changed["speak_replies"]) == ("en_US-john-medium", 0.8, True)
    others = outsider_api.get(SETTINGS).json()
    assert (others["engine"], others["voice_en"], others["speed"]) == ("piper", "en_US-ljspeech-medium", 1)


def test_it_offers_microsoft_with_a_notice_and_only_if_the_site_may_call_out(api, settings):
    edge = api.get(SETTINGS).json()["engines"][1]
    assert (edge["id"], edge["available"], "sent to Microsoft" in edge["notice"]) == ("edge", False, True)
    assert api.patch(SETTINGS, {"engine": "edge"}).status_code == 400
    settings.OUTBOUND = True
    changed = api.patch(SETTINGS, {"engine": "edge", "voice_zh": "zh_CN-huayan-medium"}).json()
    assert changed["voice_zh"] == "zh-CN-XiaoxiaoNeural"


def test_it_refuses_settings_that_make_no_sense(api):
    for name, value in [("speed", 3), ("speed", "nan"), ("engine", "robot"), ("voice_en", "zh_CN-huayan-medium")]:
        assert api.patch(SETTINGS, {name: value}).json()["fields"].keys() == {name}


def test_it_serves_nobody_who_is_not_signed_in(anonymous_api):
    for route in ("transcriptions", "status", "settings", "speech"):
        assert anonymous_api.post(f"/api/v1/voice/{route}").status_code == 401
