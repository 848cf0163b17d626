"""The words in a picture, placed as if the page had been straight."""

import os
import re
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from records.labs.reading.layout import Box
from records.labs.reading.units import plain

_MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
_CONFIDENT = 0.85
# A page may lean by 7°, and by a little more at one end than at the other.
_SLOPES, _FANS = np.linspace(-0.12, 0.12, 97), np.linspace(-0.06, 0.06, 13)
# OCR's boxes are padded, which would close the gaps between cells.
_PADDING = 0.3
_AFTER_POINT = re.compile(r"(?<=\d\.) (?=\d+(?![\d.]|-?[羟小]))")
_LONE_DIGITS = re.compile(r"(?<![\w.])\d(?: \d(?![\d.~-]))+")


def recognise(picture: Image.Image) -> tuple[Image.Image, list[Box]]:
    """The picture the right way up, and its words."""
    attempts = []
    for degrees in (0, 90, 270, 180):
        turned = picture.rotate(degrees, expand=True)
        found = _engine()(turned)
        if not getattr(found, "txts", None):
            return picture, []
        sizes = np.ptp(found.boxes, axis=1)
        confidence = np.mean(found.scores) if sizes[:, 0].sum() > sizes[:, 1].sum() else 0
        attempts.append((confidence, turned, found))
        if confidence >= _CONFIDENT:
            break
    _confidence, turned, found = max(attempts, key=lambda attempt: attempt[0])
    return turned, _straightened(found.boxes, tuple(map(with_whole_numbers, found.txts)))


def with_whole_numbers(text: str) -> str:
    """Chinese fonts set digits and points so wide that OCR reads 8.28 as "8. 2 8"."""
    return _AFTER_POINT.sub("", _LONE_DIGITS.sub(lambda digits: digits[0].replace(" ", ""), plain(text)))


@cache
def _engine() -> Any:
    # ONNX Runtime reports to its maker unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    # Given a path, RapidOCR never downloads. Its classifier of direction stays off: it turns a lone 6 into a 9.
    paths = {f"{part}.model_path": str(files("rapidocr") / "models" / name) for part, name in _MODELS.items()}
    options = {
        "Global.use_cls": False,
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    }
    return RapidOCR(params=paths | options)


def _straightened(corners: NDArray[Any], texts: tuple[str, ...]) -> list[Box]:
    widths = np.linalg.norm(corners[:, 1] - corners[:, 0], axis=1)
    height = float(np.median(np.linalg.norm(corners[:, 3] - corners[:, 0], axis=1)))
    x, y = (corners.mean(axis=1) - corners.mean(axis=(0, 1))).T
    down = y / max(np.ptp(y), 1)

    def alignment(lean: tuple[float, float]) -> float:
        levels = np.sort(y - (lean[0] + lean[1] * down) * x)
        return sum(np.exp(-(((levels[step:] - levels[:-step]) / (height / 5)) ** 2)).sum() for step in range(1, 9))

    # Level comes first, and so wins where the words are too few to tell.
    slope, fan = max([(0.0, 0.0), *product(_SLOPES, _FANS)], key=alignment)
    halves = np.maximum(widths / 2 - _PADDING * height, 1)
    places = zip(texts, x + slope * y, y - (slope + fan * down) * x, halves, strict=True)
    return [Box(text, middle - half, middle + half, level, height) for text, middle, level, half in places]
