"""Among a dozen tools, the local model answers without any unless it is told which. Then it fills them in well."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from language.script import fold

_READ_CHARS = 500


def tool_hint(message: str) -> str:
    text = fold(message[:_READ_CHARS])
    tool = next((tool for tool, pattern in _patterns().items() if pattern.search(text)), None)
    return f"(First call the {tool} tool, in <tool_call> tags.)" if tool else ""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    listed = tomllib.loads(files("agent").joinpath("data/hints.toml").read_text("utf-8"))
    return {tool: re.compile("|".join(f"(?:{one})" for one in patterns)) for tool, patterns in listed.items()}
