"""Trying a provider out: its list of models, and a test that includes a tool call."""

import time
from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import BaseModel

from inference.completion import complete
from inference.endpoints import Endpoint
from inference.errors import ProviderError
from inference.messages import ChatMessage, ToolSpec
from inference.refusals import RefusalError, provider_errors, read_json
from inference.transport import watched_by

_LIST_TIMEOUT_S = 15
_TEST_TIMEOUT_S = 60
_PROMPT = ChatMessage("user", "Use the add tool to add 17 and 25.")
_ADD = ToolSpec(
    "add",
    "Add two numbers.",
    {"type": "object", "properties": {"a": {"type": "number"}, "b": {"type": "number"}}, "required": ["a", "b"]},
)


class _Model(BaseModel):
    id: str


class _ModelList(BaseModel):
    data: list[_Model] | None  # Null from an Ollama that has pulled nothing.


@dataclass(frozen=True)
class Trial:
    ok: bool
    calls_tools: bool
    code: str
    detail: str
    provider_message: str
    elapsed_ms: int


def list_models(endpoint: Endpoint) -> list[str]:
    from inference.sdk import models_response  # Slow to import, and seldom needed by the web process.

    deadline = time.monotonic() + _LIST_TIMEOUT_S

    def watch() -> None:
        if time.monotonic() > deadline:
            raise ProviderError("timeout", endpoint)

    with provider_errors(endpoint), watched_by(watch):
        try:
            with models_response(endpoint) as response:
                models = _ModelList.model_validate(read_json(response, limit_bytes=8_000_000)).data or []
        except RefusalError as refusal:
            if refusal.status != 404:
                raise
            raise ProviderError("no_model_list", endpoint) from None
        except ValueError:
            raise ProviderError("no_model_list", endpoint) from None
    return sorted({model.id for model in models if len(model.id) <= 200 and model.id.isprintable()})[:1000]


def try_endpoint(endpoint: Endpoint) -> Trial:
    started = time.monotonic()
    try:
        completion = complete(endpoint, [_PROMPT], tools=[_ADD], max_tokens=200, timeout_s=_TEST_TIMEOUT_S)
    except ProviderError as error:
        return Trial(False, False, error.code, error.detail, error.said, _ms_since(started))
    if any(call.name == _ADD.name and call.arguments for call in completion.tool_calls):
        return Trial(True, True, "ok", _("Connected. This model can chat and keep records."), "", _ms_since(started))
    detail = _("Connected, but this model did not use a tool. It can chat, but may be unable to keep records.")
    return Trial(True, False, "no_tools", detail, completion.tools_refusal, _ms_since(started))


def _ms_since(started: float) -> int:
    return round((time.monotonic() - started) * 1000)
