"""Text to speech: what the request does, then what the worker does. On any failure the browser's voice stands in."""

import asyncio
import io
import json
import logging
import wave
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from django.core.cache import cache
from kombu.exceptions import OperationalError

from inference.speech import piper_files
from language.script import Language
from language.spoken import Utterance
from language.spoken.numerals import with_chinese_numerals
from voice import calls, tasks
from voice.engines import BROWSER, EDGE, ENGINES, PIPER
from voice.loading import Shelf
from voice.models import VoiceSettings

if TYPE_CHECKING:
    from piper import PiperVoice

logger = logging.getLogger(__name__)

_QUEUE_S = 5
_ANSWER_S = 30
_WORKER_STARTING = "starting:voice"
_EDGE_S = 15
_EDGE_RESTING = "edge-tts-resting"
_EDGE_REST_S = 300
# Piper pauses only at ASCII stops, and would run two numbers together.
_PAUSES = str.maketrans(dict.fromkeys("，、；：（）", ", ") | {"。": ". ", "！": "! ", "？": "? "})


@dataclass(frozen=True)
class Audio:
    content: bytes
    content_type: str


def synthesize(*, utterance: Utterance, chosen: VoiceSettings) -> Audio | None:
    engine, voice = ENGINES[chosen.engine], chosen.voice(utterance.language)
    if not utterance.spoken or engine is BROWSER or not engine.available:
        return None
    try:
        content = calls.call(
            lambda call_id: tasks.speak_task.delay(call_id=call_id, engine=engine.id, voice=voice, speed=chosen.speed),
            utterance.spoken.encode(),
            queue_s=_QUEUE_S,
            answer_s=_ANSWER_S,
            is_held_up=lambda: bool(cache.get(_WORKER_STARTING)),
        )
    except calls.NoAnswerError:
        return None
    return Audio(content, "audio/mpeg" if engine is EDGE else "audio/wav") if content else None


def prepare_to_speak(*, chosen: VoiceSettings) -> None:
    if chosen.engine == PIPER.id and PIPER.available:
        with suppress(OperationalError):
            tasks.load_voice_task.delay(voice=chosen.voice(cast(Language, chosen.user.person.language)))


def answer_with_speech(*, call_id: str, engine: str, voice: str, speed: float) -> None:
    with calls.answering(call_id) as line:
        speak = _speak_with_edge if engine == EDGE.id else _speak_with_piper
        line.send(speak(calls.take_question(line).decode(), voice, speed))


def _speak_with_piper(text: str, voice: str, speed: float) -> bytes:
    from piper import SynthesisConfig

    loading = piper_voices.request(voice)
    # Loading is worth waiting for, and a download is not.
    if not piper_files.is_there(voice) or loading.exception():
        return b""
    speaker, content = loading.result(), io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, speaker.config.sample_rate, 0, "NONE", ""))
        pace = SynthesisConfig(length_scale=speaker.config.length_scale / speed)
        speaker.synthesize_wav(_for_piper(text, voice), file, pace, set_wav_format=False)
    return content.getvalue()


def _for_piper(text: str, voice: str) -> str:
    # Left with digits, its Mandarin drops the point of 6.8 and reads 12000 as 十二千.
    return (with_chinese_numerals(text) if voice.startswith("zh") else text).translate(_PAUSES)


def _speak_with_edge(text: str, voice: str, speed: float) -> bytes:
    from aiohttp import ClientError
    from edge_tts import Communicate
    from edge_tts.exceptions import EdgeTTSException

    async def fetch() -> bytes:
        chunks = Communicate(text, voice, rate=f"{speed - 1:+.0%}", connect_timeout=5).stream()
        return b"".join([chunk["data"] async for chunk in chunks if chunk["type"] == "audio"])

    if cache.get(_EDGE_RESTING):
        return b""
    try:
        return asyncio.run(asyncio.wait_for(fetch(), _EDGE_S))
    except (ClientError, TimeoutError) as error:
        logger.warning("Microsoft's voices failed (%s). Upgrading edge-tts often cures that.", type(error).__name__)
        cache.set(_EDGE_RESTING, True, timeout=_EDGE_REST_S)
    except EdgeTTSException as error:
        # This may be down to the one sentence, so the next is tried.
        logger.warning("Microsoft's voices gave no audio (%s).", type(error).__name__)
    return b""


def _load(voice: str) -> "PiperVoice":
    from onnxruntime import InferenceSession, SessionOptions  # type: ignore[import-untyped]
    from piper import PiperConfig, PiperVoice

    model, options = piper_files.obtain(voice), SessionOptions()
    # With `PiperVoice.load`, idle threads spin on the cores that the rest of the reply needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())))


piper_voices = Shelf(_load, retry_after_s=3600)
