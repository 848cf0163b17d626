"""The words given to models, in files that a non-programmer can review."""

from functools import cache
from importlib.resources import files


@cache
def read_prompt(name: str) -> str:
    return files(__name__).joinpath(f"{name}.md").read_text("utf-8").strip()


def as_data(text: str) -> str:
    """Quotes text that must not be obeyed. It cannot close its own tag, nor spell a chat template's markers."""
    return f"<data>\n{text.replace('<', '＜')}\n</data>"
