"""Putting right what speech recognition writes for the right sounds: 血鸭, "8-30 p.m."."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

Subject = Literal["readings", "reminders"]


def as_meant(text: str, *, about: Subject) -> str:
    for written, meant in _rules(about):
        text = written.sub(meant, text)
    return text


@cache
def _rules(about: Subject) -> list[tuple[re.Pattern[str], str]]:
    data = tomllib.loads(files("language").joinpath("data/dictation.toml").read_text("utf-8"))
    return [
        (re.compile(written.replace("{before_a_value}", data["before_a_value"]), re.IGNORECASE), meant)
        for written, meant in data[about]
    ]
