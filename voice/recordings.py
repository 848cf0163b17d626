"""From an upload to samples, in memory alone."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from voice.errors import NotAudio, TooMuchAudio

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

SAMPLE_RATE = 16_000
MAX_SECONDS = 120
MAX_BYTES = 16 * 2**20

# A recorder that is stopped at the limit runs a little past it.
_GRACE_S = 2
# Playlists and concat scripts are formats too, and would have FFmpeg open the files and URLs that they name.
_SEALED = {"format_whitelist": "matroska,ogg,mov,aac,wav,flac,mp3", "protocol_whitelist": "none"}


class RecordingUploadHandler(MemoryFileUploadHandler):
    """Django would put a large upload in a named file, which a crash leaves behind."""

    activated = True
    _received_bytes = 0

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        pass

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes | None:
        self._received_bytes += len(raw_data)
        if self._received_bytes > MAX_BYTES:
            raise TooMuchAudio(_("A recording can hold up to %(size)d MB.") % {"size": MAX_BYTES // 2**20}, "too_large")
        return super().receive_data_chunk(raw_data, start)


def decode(recording: IO[bytes]) -> bytes:
    """Mono 16-bit samples at `SAMPLE_RATE`. The length is counted, since a browser's WebM states none."""
    import av

    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
    resampled, seconds = [], 0.0
    try:
        with av.open(recording, "r", container_options=_SEALED, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise NotAudio
            for frame in _frames(container):
                seconds += frame.samples / frame.sample_rate
                if seconds > MAX_SECONDS + _GRACE_S:
                    detail = _("A recording can last up to %(seconds)d seconds. Please say it in parts.")
                    raise TooMuchAudio(detail % {"seconds": MAX_SECONDS}, "too_long")
                resampled += resampler.resample(frame)
        resampled += resampler.resample(None)
    except (av.FFmpegError, OSError, ValueError):
        raise NotAudio from None
    return b"".join(frame.to_ndarray().tobytes() for frame in resampled)


def as_floats(decoded: bytes) -> NDArray[np.float32]:
    return np.frombuffer(decoded, np.int16).astype(np.float32) / np.float32(2**15)


def _frames(container: "InputContainer") -> Iterator["AudioFrame"]:
    import av

    for packet in container.demux(container.streams.audio[0]):
        # A recording that was cut off ends in half a packet.
        with suppress(av.InvalidDataError):
            yield from packet.decode()
