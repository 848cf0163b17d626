"""The time that the voice diary's features take on real speech, and which spoiled clips it leaves out."""

import time
from pathlib import Path
from statistics import median

import numpy as np
from faster_whisper import decode_audio
from numpy.typing import NDArray

from voice.diary.features import SAMPLE_RATE, UnusableClipError, extract_features

SPEECH = Path("../shared/data/speech")


def outcome(samples: NDArray[np.float32]) -> str:
    try:
        found = extract_features(samples)
    except UnusableClipError as error:
        return error.reason
    return (
        f"{found.pitch_hz:.0f} Hz over {found.pitch_range_semitones:.1f} st, {found.syllables_per_second:.1f} syl/s, "
        f"jitter {found.jitter_percent:.1f}%, HNR {found.hnr_db:.1f} dB"
    )


def with_noise(samples: NDArray[np.float32], *, snr_db: float) -> NDArray[np.float32]:
    noise = np.random.default_rng(8).normal(0, samples.std() * 10 ** (-snr_db / 20), len(samples))
    return (samples + noise).astype(np.float32)


def main() -> None:
    paths = sorted(path for path in SPEECH.iterdir() if path.stem[:3] in ("en_", "zh_"))
    walls, cpus = [], []
    print("clip: as recorded | with noise 25 dB below | with noise 5 dB below | overdriven")
    for path in paths:
        clip = decode_audio(str(path), sampling_rate=SAMPLE_RATE)
        overdriven = np.clip(4 * clip / np.abs(clip).max(), -1, 1)
        print(
            f"{path.name}:",
            " | ".join(map(outcome, (clip, *(with_noise(clip, snr_db=db) for db in (25, 5)), overdriven))),
        )
        wall, cpu = time.perf_counter(), time.process_time()
        extract_features(np.resize(clip, 10 * SAMPLE_RATE))
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    for name, seconds in (("wall", walls), ("CPU", cpus)):
        print(f"10 s of speech, {name}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
