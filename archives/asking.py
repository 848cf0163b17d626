"""One background question to a model, answered in JSON."""

import re
from importlib.resources import files
from typing import TypeVar

import pydantic
from django.db import connection

from inference.completion import complete
from inference.endpoints import Endpoint
from inference.messages import ChatMessage

Answer = TypeVar("Answer", bound=pydantic.BaseModel)


def ask(
    endpoint: Endpoint, prompt: str, data: str, *, shape: type[Answer], timeout_s: float, language: str = ""
) -> Answer | None:
    """None if the answer is unusable. It raises `ProviderError`, with the code "busy" when it gave way to a turn."""
    instructions = files("archives").joinpath(f"prompts/{prompt}.md").read_text("utf-8")
    instructions += {"en": "Write in English.", "zh": "请用简体中文写。", "": ""}[language]
    messages = [ChatMessage("system", instructions), ChatMessage("user", f"<data>\n{data.replace('<', '＜')}\n</data>")]
    if not connection.in_atomic_block:
        connection.close()  # Back to the pool while the model thinks.
    text = complete(endpoint, messages, max_tokens=500, timeout_s=timeout_s, as_json=True, background=True).text
    # Models wrap JSON in fences or in a sentence.
    braced = re.search(r"\{.*\}", text.replace("\\u0000", ""), re.DOTALL)
    try:
        return shape.model_validate_json(braced[0] if braced else "")
    except pydantic.ValidationError:
        return None
