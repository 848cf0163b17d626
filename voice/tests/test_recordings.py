import io

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from voice.errors import NotAudio
from voice.recordings import MAX_BYTES, MAX_SECONDS, SAMPLE_RATE, decode
from voice.tests.sounds import encode, tone

_AS_CHROMIUM = {"live": "1"}  # No duration in the header.
_AS_SAFARI = {"movflags": "frag_keyframe+empty_moov"}


def upload(api, content):
    return api.post("/api/v1/voice/transcriptions", {"audio": SimpleUploadedFile("a.webm", content)}, "multipart")


@pytest.mark.parametrize(
    ("container", "codec", "options"),
    [
        ("webm", "libopus", _AS_CHROMIUM),
        ("ogg", "libopus", None),
        ("mp4", "aac", _AS_SAFARI),
        ("mp4", "aac", None),
        ("adts", "aac", None),
        ("wav", "pcm_s16le", None),
        ("flac", "flac", None),
        ("mp3", "libmp3lame", None),
    ],
)
def test_it_decodes_what_browsers_and_phones_record(container, codec, options):
    samples = np.frombuffer(decode(io.BytesIO(encode(tone(1), container, codec, options=options))), np.int16)
    assert len(samples) / SAMPLE_RATE == pytest.approx(1, abs=0.15)
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax() == 440


def test_it_keeps_the_start_of_a_recording_that_was_cut_off():
    whole = encode(tone(2), "webm", "libopus", options=_AS_CHROMIUM)
    assert len(decode(io.BytesIO(whole[: len(whole) * 3 // 4]))) / 2 > SAMPLE_RATE


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.wav\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.wav\n#EXT-X-ENDLIST\n",
    ],
)
def test_it_opens_no_file_that_a_playlist_names(playlist, tmp_path, monkeypatch):
    (tmp_path / "other.wav").write_bytes(encode(tone(1)))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NotAudio):
        decode(io.BytesIO(playlist.encode()))


def test_it_says_what_is_wrong_with_an_upload(api, settings, tmp_path):
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "must-not-be-needed"
    too_long = encode(np.zeros((MAX_SECONDS + 5) * 8000), "matroska", "flac", rate=8000, options=_AS_CHROMIUM)
    for content, status, code, hint in [
        (b"Dear doctor", 400, "not_audio", "WebM"),
        (b"RIFF\0\0\0\0WAVEfmt ", 400, "not_audio", "WebM"),
        (b"", 400, "invalid", "empty"),
        (too_long, 413, "too_long", "120 seconds"),
        (bytes(MAX_BYTES + 1), 413, "too_large", "16 MB"),
    ]:
        response = upload(api, content)
        assert (response.status_code, response.json()["code"]) == (status, code)
        assert hint in response.json()["detail"]
    assert api.post("/api/v1/voice/transcriptions", {}, "multipart").json()["fields"].keys() == {"audio"}
