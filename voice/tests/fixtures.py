"""The real voice worker, with the smallest Whisper and one of Piper's voices. Both are downloaded once."""

import pytest

VOICE = "en_US-ljspeech-medium"


@pytest.fixture(scope="session")
def _voice_worker(django_db_setup):
    from celery.contrib.testing.worker import start_worker

    from healthmate_site.celery import app
    from inference.speech import piper_files

    piper_files.obtain(VOICE)
    with start_worker(app, pool="threads", concurrency=4, queues=["voice"], perform_ping_check=False):
        yield


@pytest.fixture
def voice_worker(transactional_db, _voice_worker):
    """Answers the calls that a test makes to listen and to speak."""
