import io
from functools import cache

import av
import numpy as np

from voice.speaking import piper_voices
from voice.tests.fixtures import VOICE

RATE = 22_050


def encode(samples, container="wav", codec="pcm_s16le", *, rate=RATE, options=None):
    content = io.BytesIO()
    with av.open(content, "w", format=container, options=options) as file:
        stream = file.add_stream(codec, rate=48_000 if codec == "libopus" else rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return content.getvalue()


def tone(seconds, rate=RATE):
    return np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate) / 2


@cache
def speech(text):
    from piper import SynthesisConfig

    chunks = piper_voices.request(VOICE).result().synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    return np.concatenate([chunk.audio_float_array for chunk in chunks])
