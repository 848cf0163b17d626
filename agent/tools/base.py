from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django_stubs_ext import StrOrPromise
from pydantic import BaseModel, ConfigDict

from agent.context import TurnContext
from chat.models import Receipt
from inference.messages import ToolSpec


class Arguments(BaseModel):
    """Never a person's id: the turn says who acts. An invented field is an error that the model is told of."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True, str_max_length=2000
    )


ArgumentsT = TypeVar("ArgumentsT", bound=Arguments)


class ToolError(Exception):
    """The tool did nothing. The message tells the model why."""


@dataclass(frozen=True)
class Tool(Generic[ArgumentsT]):
    name: str
    description: str
    arguments: type[ArgumentsT]
    # What the user is shown while it runs.
    activity: StrOrPromise
    run: Callable[[TurnContext, ArgumentsT], str]

    @property
    def spec(self) -> ToolSpec:
        schema = self.arguments.model_json_schema()
        properties = {name: _compact(field, schema.get("$defs", {})) for name, field in schema["properties"].items()}
        parameters = {"type": "object", "properties": properties, "required": schema.get("required", [])}
        return ToolSpec(self.name, self.description, parameters)


def report_of(receipt: Receipt) -> str:
    """What a model is told of a write. Any write may have had to wait for a tap."""
    if receipt.state == Receipt.State.WAITING:
        return f"Not done yet. Ask the user to tap Confirm on: {receipt.text}"
    return f"Saved. {receipt.text}" if receipt.state == Receipt.State.DONE else "The user undid this. Leave it."


def _compact(field: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without references, titles and nulls: every token of a schema is read on every turn."""
    field = field.get("anyOf", [{}])[0] | field
    if reference := field.get("$ref"):
        field = definitions[reference.rpartition("/")[2]] | {"description": None} | field
    return {key: field[key] for key in ("type", "enum", "description") if field.get(key)}
