from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from voice.diary.tests.voices import FORMANTS, RATE, speech, vowel, with_noise

features = pytest.importorskip("voice.diary.features", reason="Needs the extra `voice`.", exc_type=ImportError)
extract = features.extract_features


@pytest.mark.parametrize("hertz", [85, 220])
def test_it_finds_the_pitch_and_formants(hertz):
    found = extract(vowel(2.5, hertz=hertz))
    assert found.pitch_hz == pytest.approx(hertz, rel=0.005)
    assert (found.f1_hz, found.f2_hz, found.f3_hz) == pytest.approx(FORMANTS[:3], rel=0.07)
    assert max(found.jitter_percent, found.shimmer_percent, found.pitch_range_semitones) < 0.1


def test_it_finds_the_range_of_a_glide():
    assert extract(vowel(2.5, glide=10)).pitch_range_semitones == pytest.approx(8, abs=0.3)


@pytest.mark.parametrize("percent", [0.5, 2])
def test_it_finds_the_jitter(percent):
    assert extract(vowel(3, jitter=percent / 100)).jitter_percent == pytest.approx(percent, rel=0.1)


def test_it_finds_the_shimmer_and_the_noise():
    assert extract(vowel(3, shimmer=0.05)).shimmer_percent == pytest.approx(5, rel=0.1)
    assert extract(with_noise(vowel(2.5), snr_db=20)).hnr_db == pytest.approx(20, abs=1)


def test_it_finds_pauses_and_pace_and_ignores_a_knock():
    sound = np.concatenate([speech(phrases=(6, 6, 6), pause_s=0.5), np.zeros(RATE, np.float32)])
    sound[-2000:-1500] = np.random.default_rng(0).normal(0, 0.1, 500)
    found = extract(with_noise(sound, snr_db=35))
    assert found.pause_count == 2
    assert found.pause_percent == pytest.approx(100 * 1 / 5.5, abs=2)
    assert found.syllables_per_second == pytest.approx(18 / 5.5, rel=0.04)


def test_it_tells_loudness_from_tone_on_several_threads():
    sound = vowel(2.5, jitter=0.01)
    with ThreadPoolExecutor(2) as threads:
        loud, soft = threads.map(extract, [sound, sound / 2])
    assert loud.energy_db == pytest.approx(20 * np.log10(sound.std()), abs=0.3)
    assert loud.energy_db - soft.energy_db == pytest.approx(6, abs=0.1)
    assert len(loud.mfcc) == 12
    assert soft.mfcc == pytest.approx(loud.mfcc, abs=0.5)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: vowel(1), "short"),
        (lambda: speech(phrases=(4,), pause_s=1), "short"),
        (lambda: np.zeros(3 * RATE, np.float32), "short"),
        (lambda: with_noise(speech(phrases=(10,)), snr_db=5), "noisy"),
        (lambda: np.clip(speech(phrases=(10,)) * 12, -1, 1), "clipped"),
    ],
)
def test_it_leaves_a_clip_out_with_the_reason(make, reason):
    with pytest.raises(features.UnusableClipError, match=reason):
        extract(make())
