"""The real voice worker, with the smallest Whisper and one of Piper's voices. Both are downloaded once."""

import pytest

VOICE = "en_US-ljspeech-medium"


@pytest.fixture(scope="session")
def _piper_voice():
    from inference.speech import piper_files

    piper_files.obtain(VOICE)


@pytest.fixture
def voice_worker(transactional_db, _piper_voice, _celery_worker):
    """Answers the calls that a test makes to listen and to speak."""
