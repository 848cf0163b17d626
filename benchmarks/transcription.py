"""Character error and speed of listening, on real recordings, on synthesised health talk, and on noise.

python -m benchmarks.transcription [--model NAME] [--speech FOLDER] [--verbose]

Every clip comes from a user of the other language, so that the language must be detected. The time runs from the
upload's bytes to the text, with the model loaded.
"""

import argparse
import io
import json
import os
import re
import time
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import django
import numpy as np

from benchmarks.running import CHECKOUT
from language.numbers import number_at
from language.script import fold

_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
_SENTENCES = (
    "My blood pressure was 142 over 91 this morning.",
    "Blood sugar 7.8 after lunch.",
    "I weigh 68 kilos today.",
    "Remind me to take my pills at 9 tonight.",
    "I only slept 5 hours and I feel dizzy.",
    "What was my average pulse last week?",
    "Can I take ibuprofen together with warfarin?",
    "My temperature is 38.2 and my throat hurts.",
    "I have chest pain and I cannot breathe.",
    "Yes, please.",
    "I walked to the market with my daughter, and on the way back my left knee began to ache again.",
    "No, thank you.",
)


@dataclass(frozen=True)
class Clip:
    content: bytes
    text: str
    language: str


def _recorded(folder: Path) -> Iterator[Clip]:
    for name, entry in json.loads((folder / "transcripts.json").read_text()).items():
        yield Clip((folder / name).read_bytes(), entry["text"], entry["lang"])


def synthesised(sentences: tuple[str, ...] = _SENTENCES) -> Iterator[Clip]:
    from piper import PiperVoice, SynthesisConfig

    from inference.speech import piper_files

    speakers = [PiperVoice.load(piper_files.obtain(voice)) for voice in _VOICES]
    for number, sentence in enumerate(sentences):
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            # Without its randomness, a voice says the same on every run.
            speakers[number % 2].synthesize_wav(sentence, file, SynthesisConfig(noise_scale=0, noise_w_scale=0))
        yield Clip(content.getvalue(), sentence, "en")


def _noises() -> Iterator[Clip]:
    seconds = np.arange(4 * 16_000) / 16_000
    hiss = np.random.default_rng(0).normal(size=seconds.size)
    rumble = np.convolve(hiss, np.ones(40) / 6, "same")
    hum = sum(np.sin(2 * np.pi * 50 * harmonic * seconds) / harmonic for harmonic in range(1, 9))
    knocks, beeps = rumble * np.exp(-30 * (seconds % 0.6)), np.sin(2 * np.pi * 880 * seconds) * (seconds % 1 < 0.4)
    for signal in (0 * hiss, hiss / 30, hiss, rumble, hum, knocks, beeps, rumble * np.sin(2 * np.pi * 2 * seconds)):
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(np.asarray(4000 * signal, dtype=np.int16).tobytes())
        yield Clip(content.getvalue(), "", "en")


def _comparable(text: str) -> str:
    """Without case, spaces and punctuation, and with numbers in digits. A pressure's "over" may be a stroke."""
    text, position, parts = re.sub(r"(?<=\d)/(?=\d)", " over ", fold(text)), 0, []
    while position < len(text):
        starts_word = not re.match("[a-z]", text[position - 1 : position])
        number = number_at(text, position) if starts_word else None
        parts.append(str(number.value) if number else text[position])
        position = number.end if number else position + 1
    return "".join(filter(str.isalnum, "".join(parts)))


def _edits(said: str, heard: str) -> int:
    row = list(range(len(heard) + 1))
    for index, character in enumerate(said, start=1):
        above, row = row, [index]
        for column, other in enumerate(heard):
            row.append(min(above[column] + (character != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--speech", type=Path, default=CHECKOUT.parent / "shared/data/speech")
    parser.add_argument("--verbose", action="store_true", help="show each transcript")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "healthmate_site.settings")
    django.setup()
    from inference.speech import whisper_files
    from voice.recognizer import Recognizer, find_speech
    from voice.recordings import SAMPLE_RATE, as_floats, decode

    recognizer = Recognizer(whisper_files.obtain(options.model, on_progress=lambda share: None))

    def hear(clip: Clip) -> tuple[str, str, float]:
        samples = as_floats(decode(io.BytesIO(clip.content)))
        text, language = recognizer.transcribe(find_speech(samples), usual="zh" if clip.language == "en" else "en")
        return text, language, len(samples) / SAMPLE_RATE

    recorded = list(_recorded(options.speech))
    hear(recorded[0])
    for name, clips in {
        "Chinese, recorded": [clip for clip in recorded if clip.language == "zh"],
        "English, recorded": [clip for clip in recorded if clip.language == "en"],
        "English, synthesised": list(synthesised()),
    }.items():
        rows = []
        for clip in clips:
            started, cpu_started = time.perf_counter(), time.process_time()
            text, language, length_s = hear(clip)
            took_s, cpu_s = time.perf_counter() - started, time.process_time() - cpu_started
            said = _comparable(clip.text)
            rows.append(
                (_edits(said, _comparable(text)), len(said), language == clip.language, took_s, cpu_s, length_s)
            )
            if options.verbose:
                print(f"  {length_s:.1f} s in {took_s:.1f} s: {text}")
        edits, characters, detected, took_s, cpu_s, length_s = np.sum(rows, axis=0)
        print(
            f"{name}: character error {edits / characters:.1%}, language right {detected:.0f}/{len(rows)}, "
            f"{took_s / length_s:.2f} of real time ({cpu_s / length_s:.2f} in CPU time), "
            f"{took_s / len(rows):.1f} s a clip, {sum(row[3] > row[5] for row in rows)} slower than real time"
        )
    heard = [hear(clip)[0] for clip in _noises()]
    print(f"Silence and noise: words heard in {sum(map(bool, heard))}/{len(heard)}")


if __name__ == "__main__":
    main()
