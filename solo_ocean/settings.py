"""Settings. Flags beat SOLO_OCEAN_* variables, which beat the config file."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from solo_ocean.kernel.errors import Usage

MIN_CONTEXT = 4096
SERVICE_NAMES = ("openai", "ollama", "openrouter", "lmstudio")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SOLO_OCEAN_", env_ignore_empty=True, str_strip_whitespace=True)

    model: str | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    context: int | None = Field(None, ge=MIN_CONTEXT)
    timeout: float | None = Field(None, gt=0, le=86_400)
    max_tokens: int | None = Field(None, gt=0)
    prompts: Path | None = None

    @field_validator("prompts")
    @classmethod
    def _from_home(cls, folder: Path | None) -> Path | None:
        """No shell has expanded a `~` in the config file."""
        return Path(os.path.expanduser(folder)) if folder else None  # noqa: PTH111 (Path's raises for a strange user)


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
        "the environment": EnvSettingsSource(Settings)(),
        "the command line": {name: value for name, value in flags.items() if value is not None},
    }
    merged: dict[str, Any] = {}
    for layer in layers.values():
        # An address that was set for some other model must not redirect a named service.
        if names_a_service(str(layer.get("model", ""))):
            merged["base_url"] = None
        merged |= layer
    try:
        return Settings(**merged)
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
