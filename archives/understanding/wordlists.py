import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read_list(name: str) -> dict[str, Any]:
    return tomllib.loads(files("archives.understanding").joinpath(f"data/{name}.toml").read_text("utf-8"))


def patterns_in(lines: str) -> list[re.Pattern[str]]:
    return [re.compile(line, re.IGNORECASE | re.DOTALL) for line in lines.strip().splitlines()]
