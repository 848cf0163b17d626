"""The modules that do the work are imported late, because they import this one."""

from uuid import UUID

from celery import shared_task


@shared_task
def transcribe_task(*, call_id: str, user_id: UUID, language: str) -> None:
    from voice.listening import answer_with_transcript

    answer_with_transcript(call_id=call_id, user_id=user_id, language=language)


@shared_task(expires=60)
def load_recognizer_task() -> None:
    from voice.listening import load_recognizer

    load_recognizer()


@shared_task
def speak_task(*, call_id: str, engine: str, voice: str, speed: float) -> None:
    from voice.speaking import answer_with_speech

    answer_with_speech(call_id=call_id, engine=engine, voice=voice, speed=speed)


@shared_task(expires=60)
def load_voice_task(*, voice: str) -> None:
    from voice.speaking import piper_voices

    piper_voices.request(voice)
