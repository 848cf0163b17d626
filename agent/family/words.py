import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_LONGEST_ANSWER = 40


@cache
def table(name: str) -> dict[str, Any]:
    return dict(tomllib.loads(files("agent").joinpath("data/family.toml").read_text("utf-8"))[name])


def pattern(table_name: str, name: str) -> re.Pattern[str]:
    return re.compile(table(table_name)[name], re.IGNORECASE)


def is_answer(name: str, text: str) -> bool:
    """Whether the whole of a short text is that kind of answer to "whose is it?"."""
    return len(text) <= _LONGEST_ANSWER and pattern("answers", name).fullmatch(text) is not None


def reworded_for_carer(reply: str, name: str) -> str:
    for wording, replacement in table("replies").items():
        reply = re.sub(wording, replacement.replace("NAME", "\0"), reply)
    return reply.replace("\0", name)
