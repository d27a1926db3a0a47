"""Structured replies: a choice among legal options, asked for by schema and validated by pydantic."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from solo_ocean.kernel.questions import Field
from solo_ocean.llm.client import Completion
from solo_ocean.llm.guards import Rejected
from solo_ocean.llm.tidy import unfenced


def schema(field: Field) -> type[BaseModel]:
    keys: Any = Literal[tuple(field.options)]
    shape: Any = list[keys] if field.kind == "several" else keys
    return create_model("Choice", __config__=ConfigDict(extra="forbid"), choice=(shape, ...))


def response_format(model: type[BaseModel]) -> dict[str, object]:
    return {
        "type": "json_schema",
        "json_schema": {"name": "choice", "strict": True, "schema": model.model_json_schema()},
    }


def described(field: Field) -> str:
    """The options in words, for servers that ignore a schema."""
    return ", ".join(
        f'"{key}"' if label.casefold() == key.casefold() else f'"{key}" ({label})'
        for key, label in field.options.items()
    )


def parse(result: Completion, model: type[BaseModel]) -> str:
    text = unfenced(result.text)
    if result.refused or not text:
        raise Rejected("refusal" if result.refused else "empty")
    try:
        choice = model.model_validate_json(text[text.find("{") : text.rfind("}") + 1]).model_dump()["choice"]
    except ValidationError:
        raise Rejected("choice") from None
    return ",".join(dict.fromkeys(choice)) if isinstance(choice, list) else str(choice)
