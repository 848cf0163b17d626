"""Measures one clip with Praat. Import it late: parselmouth is an optional extra, and slow to load."""

import threading
from dataclasses import dataclass

import numpy as np
import parselmouth
from numpy.typing import NDArray
from parselmouth.praat import call

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

SAMPLE_RATE = 16_000
_STEP_S = 0.01
_LONGEST_S = 30
_SHORTEST_SPEECH_S, _SHORTEST_VOICED_S, _SHORTEST_PAUSE_S = 2.0, 0.7, 0.25
_FULL_SCALE, _MOST_CLIPPED = 0.98, 0.003
_SILENT_DB, _SPEECH_RANGE_DB, _LEAST_ABOVE_NOISE_DB, _PURE_HNR_DB = -60, 25, 18, 15
_SYLLABLE_DIP_DB, _CONSONANT_S = 2, 0.2
# Praat's advice for jitter and shimmer: all of the clip, periods of 0.1 to 20 ms, neighbours within a factor of 1.3.
_PERIODS = (0, 0, 0.0001, 0.02, 1.3)
_praat = threading.Lock()  # Praat keeps global state.


@dataclass(frozen=True)
class Features:
    pitch_hz: float
    pitch_range_semitones: float  # From the 10th to the 90th percentile.
    f1_hz: float
    f2_hz: float
    f3_hz: float
    jitter_percent: float
    shimmer_percent: float
    hnr_db: float
    syllables_per_second: float  # From the first sound to the last, with the pauses.
    pause_count: int
    pause_percent: float
    energy_db: float  # While speaking, below full scale.
    mfcc: list[float]  # The means of coefficients 1 to 12.


class UnusableClipError(Exception):
    def __init__(self, reason: str) -> None:
        """`reason` is a `Recording.LeftOut`."""
        super().__init__(reason)
        self.reason = reason


def extract_features(samples: NDArray[np.float32]) -> Features:
    """Of the first 30 seconds of 16 kHz mono."""
    samples = samples[: _LONGEST_S * SAMPLE_RATE]
    if len(samples) < _SHORTEST_SPEECH_S * SAMPLE_RATE:
        raise UnusableClipError("short")
    if np.mean(np.abs(samples) >= _FULL_SCALE) > _MOST_CLIPPED:
        raise UnusableClipError("clipped")
    with _praat:
        features = _measure(parselmouth.Sound(samples.astype(np.float64), SAMPLE_RATE))
    # Praat leaves a measure undefined when it finds no run of regular periods.
    if not np.isfinite(np.hstack(list(vars(features).values()))).all():
        raise UnusableClipError("noisy")
    return features


def _measure(sound: parselmouth.Sound) -> Features:
    pitch = _pitch_of(sound)
    times, hertz = pitch.xs(), pitch.selected_array["frequency"]
    level = _level_at(times, sound)
    quiet, loud = np.percentile(level, [3, 95])
    speaking = level > max(loud - _SPEECH_RANGE_DB, min(quiet + 6, loud - 12))
    voiced = speaking & (hertz > 0)
    hnr = _hnr_of(sound, times[voiced], floor_hz=0.7 * np.median(hertz[voiced])) if voiced.any() else 0.0
    # A hoarse voice is quiet between its words, and a voice that never stops is pure. Noise is neither.
    if loud > _SILENT_DB and loud - quiet < _LEAST_ABOVE_NOISE_DB and hnr < _PURE_HNR_DB:
        raise UnusableClipError("noisy")
    if voiced.sum() * _STEP_S < _SHORTEST_VOICED_S:
        raise UnusableClipError("short")
    # The knock of a finger on the button is not the first or last word.
    speaking &= (times > times[voiced][0] - _CONSONANT_S) & (times < times[voiced][-1] + _CONSONANT_S)
    if (span_s := np.ptp(times[speaking])) < _SHORTEST_SPEECH_S:
        raise UnusableClipError("short")

    pulses = call([sound, pitch], "To PointProcess (cc)")
    low, high = np.percentile(hertz[voiced], [10, 90])
    gaps_s = np.diff(times[speaking]) - _STEP_S
    pauses_s = gaps_s[gaps_s >= _SHORTEST_PAUSE_S]
    f1, f2, f3 = _formants_at(times[voiced], sound)
    return Features(
        pitch_hz=float(hertz[voiced].mean()),
        pitch_range_semitones=float(12 * np.log2(high / low)),
        f1_hz=f1,
        f2_hz=f2,
        f3_hz=f3,
        jitter_percent=100 * call(pulses, "Get jitter (local)", *_PERIODS),
        shimmer_percent=100 * call([sound, pulses], "Get shimmer (local)", *_PERIODS, 1.6),
        hnr_db=hnr,
        syllables_per_second=float(_count_syllables(level, voiced) / span_s),
        pause_count=len(pauses_s),
        pause_percent=float(100 * pauses_s.sum() / span_s),
        energy_db=float(10 * np.log10(np.mean(10 ** (level[speaking] / 10)))),
        mfcc=_mfcc_at(times[speaking], sound),
    )


def _pitch_of(sound: parselmouth.Sound) -> parselmouth.Pitch:
    """A second pass, within the speaker's own range, avoids most jumps of an octave."""
    rough = sound.to_pitch_ac(time_step=_STEP_S, pitch_floor=60, pitch_ceiling=600)
    hertz = rough.selected_array["frequency"]
    if not hertz.any():
        return rough
    low, high = np.percentile(hertz[hertz > 0], [25, 75])
    return sound.to_pitch_ac(time_step=_STEP_S, pitch_floor=0.7 * low, pitch_ceiling=1.6 * high)


def _level_at(times: Floats, sound: parselmouth.Sound) -> Floats:
    """In dB below full scale. Praat counts from 20 µPa, taking a sample of 1 for 1 Pa."""
    intensity = sound.to_intensity(minimum_pitch=75, time_step=_STEP_S)
    level: Floats = np.interp(times, intensity.xs(), intensity.values[0]) + 20 * np.log10(2e-5)
    return level


def _hnr_of(sound: parselmouth.Sound, times: Floats, *, floor_hz: float) -> float:
    harmonicity = sound.to_harmonicity_cc(time_step=_STEP_S, minimum_pitch=floor_hz)
    decibels = harmonicity.values[0][_frames_at(times, harmonicity.xs())]
    periodic = decibels[decibels > -200]  # Praat's mark for a frame with no period.
    return float(periodic.mean()) if len(periodic) else 0.0


def _formants_at(times: Floats, sound: parselmouth.Sound) -> list[float]:
    formants = sound.to_formant_burg(time_step=2 * _STEP_S)
    return [float(np.nanmedian([formants.get_value_at_time(n, time) for time in times[::2]])) for n in (1, 2, 3)]


def _mfcc_at(times: Floats, sound: parselmouth.Sound) -> list[float]:
    mfcc = sound.to_mfcc(number_of_coefficients=12, time_step=_STEP_S)
    return [float(mean) for mean in mfcc.to_array()[1:, _frames_at(times, mfcc.xs())].mean(axis=1)]


def _frames_at(times: Floats, frame_times: Floats) -> NDArray[np.intp]:
    return np.searchsorted(frame_times, times).clip(max=len(frame_times) - 1)


def _count_syllables(level: Floats, voiced: Flags) -> int:
    """Voiced peaks of loudness with a dip between them. The transcript would not do: "135" is five syllables."""
    count, is_rising, turn = 0, True, 0
    for frame, decibels in enumerate(level):
        change = (decibels - level[turn]) * (1 if is_rising else -1)
        if change > 0:
            turn = frame
        elif change < -_SYLLABLE_DIP_DB:
            count += bool(is_rising and voiced[turn])
            is_rising, turn = not is_rising, frame
    return count + bool(is_rising and voiced[turn])
