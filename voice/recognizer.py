"""Whisper, tuned for short recordings on a processor. Importing this loads large libraries."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, collect_chunks, get_speech_timestamps
from numpy.typing import NDArray

from language.script import HAN, Language, fold, simplify
from language.vocabulary import any_of, split_words
from voice.recordings import SAMPLE_RATE

Samples = NDArray[np.float32]

_WORDS = tomllib.loads((files("voice") / "data" / "whisper.toml").read_text(encoding="utf-8"))
_LANGUAGES: tuple[Language, ...] = ("en", "zh")
_USUAL_LANGUAGE_ODDS = 3

_FULL_WINDOW_S = 30
_SHORTEST_WINDOW_S = 5
_SILENCE_AFTER_S = 2
_PASSAGE_S = 25
_TOKENS_PER_S = 12
_SURE_LOG_PROBABILITY = -0.8
_VAD = VadOptions(
    min_speech_duration_ms=100, min_silence_duration_ms=500, speech_pad_ms=300, max_speech_duration_s=_PASSAGE_S
)

_STUTTER = re.compile(r"(.{4,}?)\W*\1|(\D{1,3})\2{3}")
_INVENTED = re.compile(any_of(split_words(_WORDS["invented"])))
_CHINESE_STOPS = str.maketrans(",?!", "，？！")


def find_speech(samples: Samples) -> list[Samples]:
    """The stretches with a voice in them, joined into passages that Whisper can take. In noise it invents words."""
    stretches = get_speech_timestamps(samples, _VAD)
    passages, _origins = collect_chunks(samples, stretches, max_duration=_PASSAGE_S)
    return [passage for passage in passages if passage.size]


@dataclass(frozen=True)
class _Attempt:
    text: str
    language: Language
    log_probability: float
    no_speech_probability: float
    ran_on: bool  # It gave more words than anyone can say in the time.

    @property
    def is_sure(self) -> bool:
        return bool(self.text) and self.log_probability > _SURE_LOG_PROBABILITY and not _STUTTER.search(self.text)

    @property
    def is_noise(self) -> bool:
        has_words = any(character.isalnum() for character in self.text)
        is_doubtful = self.no_speech_probability > 0.6 and self.log_probability < -1
        echoes_the_hint = self.ran_on and _words(self.text) <= _words(_WORDS["hints"][self.language])
        return not has_words or is_doubtful or echoes_the_hint or bool(_INVENTED.match(fold(self.text)))


def _words(text: str) -> set[str]:
    return set(re.findall(rf"[a-z]+|{HAN.pattern}", fold(text)))


class Recognizer:
    def __init__(self, folder: Path) -> None:
        self._whisper = WhisperModel(str(folder), device="cpu", compute_type="int8")

    def transcribe(self, passages: list[Samples], *, usual: Language) -> tuple[str, Language]:
        heard = [attempt for passage in passages if not (attempt := self._hear(passage, usual)).is_noise]
        if not heard:
            return "", usual
        text = simplify(" ".join(attempt.text for attempt in heard))
        if HAN.search(text):
            text = re.sub(r"(?<!\d),|,(?!\d{3}(?!\d))|[?!]", lambda stop: stop[0].translate(_CHINESE_STOPS), text)
        return text, heard[0].language

    def _hear(self, passage: Samples, usual: Language) -> _Attempt:
        # Whisper pads everything to 30 s, and most of its time goes on that padding. With less it sometimes stutters.
        window_s = max(_SHORTEST_WINDOW_S, len(passage) // SAMPLE_RATE + 1 + _SILENCE_AFTER_S)
        quick = self._attempt(passage, usual, window_s=window_s)
        return quick if quick.is_sure else self._attempt(passage, usual, window_s=_FULL_WINDOW_S)

    def _attempt(self, passage: Samples, usual: Language, *, window_s: int) -> _Attempt:
        whisper = self._whisper
        encoded = whisper.encode(whisper.feature_extractor(pad_or_trim(passage, window_s * SAMPLE_RATE), padding=0))
        language = self._language(encoded, usual)
        tokenizer = Tokenizer(whisper.hf_tokenizer, multilingual=True, task="transcribe", language=language)
        prompt = whisper.get_prompt(
            tokenizer, tokenizer.encode(" " + _WORDS["hints"][language]), without_timestamps=True
        )
        most_tokens = min(224, 16 + _TOKENS_PER_S * len(passage) // SAMPLE_RATE)
        [result] = whisper.model.generate(
            encoded,
            [prompt],
            beam_size=1,
            # CTranslate2 gives at most half of this to new tokens.
            max_length=min(448, max(2 * most_tokens, len(prompt) + most_tokens)),
            return_scores=True,
            return_no_speech_prob=True,
        )
        text = tokenizer.decode(result.sequences_ids[0]).replace("\ufffd", "").strip()
        ran_on = len(result.sequences_ids[0]) >= most_tokens
        return _Attempt(text, language, result.scores[0], result.no_speech_prob, ran_on)

    def _language(self, encoded: Any, usual: Language) -> Language:
        odds = dict(self._whisper.model.detect_language(encoded)[0])
        odds[f"<|{usual}|>"] *= _USUAL_LANGUAGE_ODDS
        return max(_LANGUAGES, key=lambda language: odds[f"<|{language}|>"])
