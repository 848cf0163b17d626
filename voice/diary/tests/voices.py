"""Signals whose pitch, jitter, shimmer, formants, syllables and pauses are known."""

import numpy as np

RATE = 16_000
FORMANTS = (600, 1400, 2600, 3500, 4500)
SYLLABLE_S = 0.25


def vowel(seconds, *, hertz=120.0, jitter=0.0, shimmer=0.0, glide=0.0, seed=0):
    """Pulses that ring at `FORMANTS`. Jitter and shimmer are the mean change between neighbours, as a share."""
    chance, times = np.random.default_rng(seed), np.arange(round(seconds * RATE)) / RATE
    pulses, at = np.zeros(len(times) + 64), 0.0
    sd_per_change = np.sqrt(np.pi) / 2
    while at < seconds:
        near = int(at * RATE) + np.arange(-16, 17)
        offsets = near - at * RATE
        pulses[near + 16] += (
            np.sinc(offsets) * np.cos(np.pi * offsets / 34) ** 2 * chance.normal(1, shimmer * sd_per_change)
        )
        at += chance.normal(1, jitter * sd_per_change) / (hertz * 2 ** (glide * (at / seconds - 0.5) / 12))
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(len(pulses)))
    spectrum = np.fft.rfft(pulses) / (1 - 0.9 * delay)
    for formant in FORMANTS:
        pole = np.exp((-np.pi * 150 + 2j * np.pi * formant) / RATE)
        spectrum /= (1 - pole * delay) * (1 - pole.conjugate() * delay)
    sound = np.fft.irfft(spectrum, len(pulses))[: len(times)]
    sound -= sound.mean()
    return (0.3 * sound / np.abs(sound).max()).astype(np.float32)


def speech(*, phrases=(6, 6, 6), pause_s=0.5, **voice):
    """Phrases of so many syllables, with a pause between them and silence at each end."""
    parts = []
    for syllables in phrases:
        sound = vowel(syllables * SYLLABLE_S, **voice)
        swell = 0.65 - 0.35 * np.cos(2 * np.pi * np.arange(len(sound)) / RATE / SYLLABLE_S)
        parts += [sound * swell, np.zeros(round(pause_s * RATE))]
    return np.concatenate([parts[-1], *parts]).astype(np.float32)


def with_noise(sound, *, snr_db):
    noise = np.random.default_rng(1).normal(0, sound[sound != 0].std() * 10 ** (-snr_db / 20), len(sound))
    return (sound + noise).astype(np.float32)
