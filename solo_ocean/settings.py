"""Settings. Flags beat SOLO_OCEAN_* variables, which beat the config file."""

import json
import os
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from pydantic_core import SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from solo_ocean.kernel.errors import Usage

MIN_CONTEXT = 4096
SERVICE_NAMES = ("openai", "ollama", "openrouter", "lmstudio")


@dataclass
class Settings:
    model: str | None = None
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    context: int | None = None
    timeout: float | None = None
    max_tokens: int | None = None
    prompts: Path | None = None


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    """Raises pydantic's `ValidationError`. Its core is used directly, since the rest of it would slow every start."""
    text = schema.str_schema(strip_whitespace=True)
    kinds = {
        "model": text,
        "base_url": text,
        "api_key": text,
        "context": schema.int_schema(ge=MIN_CONTEXT),
        "timeout": schema.float_schema(gt=0, le=86_400),
        "max_tokens": schema.int_schema(gt=0),
        "prompts": schema.no_info_before_validator_function(
            lambda path: str(path) if isinstance(path, Path) else path, text
        ),
    }
    known = {
        name: schema.typed_dict_field(schema.nullable_schema(kind), required=False) for name, kind in kinds.items()
    }
    checked: dict[str, Any] = SchemaValidator(schema.typed_dict_schema(known, extra_behavior="forbid")).validate_python(
        given
    )
    # No shell has expanded a `~` in the config file, and Path's own way raises for a strange user.
    folder = checked.get("prompts")
    return checked | {"prompts": Path(os.path.expanduser(folder)) if folder else None}  # noqa: PTH111


def _from_environment() -> dict[str, Any]:
    found = {one.name: os.environ.get(f"SOLO_OCEAN_{one.name.upper()}") for one in fields(Settings)}
    return {name: value for name, value in found.items() if value}


def config_path() -> Path:
    return user_config_path("solo-ocean", appauthor=False) / "config.toml"


def _from_file() -> dict[str, Any]:
    path = config_path()
    try:
        raw = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise Usage(f"{path} is not UTF-8 TOML: {error}") from None
    return {key.casefold().replace("-", "_"): value for key, value in raw.items()}


def names_a_service(model: str) -> bool:
    return model.partition(":")[0].strip().casefold() in SERVICE_NAMES


def load(**flags: object) -> Settings:
    layers = {
        str(config_path()): _from_file(),
        "the environment": _from_environment(),
        "the command line": {name: value for name, value in flags.items() if value is not None},
    }
    merged: dict[str, Any] = {}
    for layer in layers.values():
        # An address that was set for some other model must not redirect a named service.
        if names_a_service(str(layer.get("model", ""))):
            merged["base_url"] = None
        merged |= layer
    try:
        return Settings(**_checked(merged))
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        where = next(where for where, layer in reversed(layers.items()) if name in layer)
        why = "there is no such setting" if first["type"] == "extra_forbidden" else first["msg"].lower()
        raise Usage(f"{name.replace('_', '-')} in {where}: {why}.") from None


def remember(**values: str) -> None:
    """Add settings that the config file lacks, leaving the rest of it as its owner wrote it."""
    path, known = config_path(), _from_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = "".join(
        f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in values.items() if name not in known
    )
    path.write_text(rows + (path.read_text("utf-8-sig") if path.exists() else ""), "utf-8")
