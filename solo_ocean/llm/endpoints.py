"""Where each form of `--model` leads, and which dialect is spoken there."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from solo_ocean.config.settings import Settings
from solo_ocean.kernel.errors import Problem, Usage
from solo_ocean.kernel.words import clean

NO_KEY = "none"  # openai insists on a key, and would otherwise send OPENAI_API_KEY to any server.
_OPENAI_ADDRESS = re.compile(r"https://(\w+\.)?api\.openai\.com/v1")  # The prefix is a region.
FORMS = (
    "local, local:FILE.gguf, openai:NAME, ollama:NAME, openrouter:NAME, lmstudio:NAME, oracle, or NAME with --base-url"
)


@dataclass(frozen=True)
class Caching:
    """What a hosted service needs, to give its discount on a repeated prompt."""

    routed_by: str  # The parameter that keeps a game's requests together.
    mark: str
    models: tuple[str, ...] = ("",)  # How the names of those that need marks begin. The rest cache unasked.


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    name: str = ""
    key: str = field(default=NO_KEY, repr=False)
    key_variable: str = "SOLO_OCEAN_API_KEY"
    length_field: str = "max_tokens"
    thinking_off: Mapping[str, object] = field(default_factory=dict)
    caching: Caching | None = None
    context: int | None = None
    llama: bool | None = False  # It is llama.cpp. None: ask it.
    two_slots: bool = False  # It keeps the story and one other prompt read, for us alone.
    shifts: bool = False  # It can drop text from the middle of what it has read.
    start_hint: str = "Check the address, and that the server is running."
    list_hint: str = ""

    @property
    def on_this_machine(self) -> bool:
        host = urlsplit(self.base_url).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified  # Servers print 0.0.0.0, and people copy it.

    def masked(self, message: str) -> str:
        """Safe to show, even if it quotes a server that quoted the key."""
        return clean(message.replace(self.key, "[key]") if len(self.key) > len(NO_KEY) else message)


SERVICES = {
    "openai": Endpoint(
        "https://api.openai.com/v1",
        key_variable="OPENAI_API_KEY",
        length_field="max_completion_tokens",
        thinking_off={"reasoning_effort": "none"},
        caching=Caching("prompt_cache_key", "prompt_cache_breakpoint"),
        context=16_384,
        start_hint="Check your connection.",
    ),
    "openrouter": Endpoint(
        "https://openrouter.ai/api/v1",
        key_variable="OPENROUTER_API_KEY",
        thinking_off={"reasoning": {"enabled": False}},
        caching=Caching("session_id", "cache_control", ("openai/", "anthropic/", "qwen/")),
        start_hint="Check your connection.",
    ),
    "ollama": Endpoint(
        "http://localhost:11434/v1",
        thinking_off={"reasoning_effort": "none"},
        start_hint="Start it with `ollama serve`.",
        list_hint="`ollama list` shows its models, and `ollama pull` fetches one.",
    ),
    "lmstudio": Endpoint("http://localhost:1234/v1", start_hint="Start the server in LM Studio's Developer tab."),
}


def remote(model: str, settings: Settings) -> Endpoint:
    """The endpoint of any model that is not embedded."""
    prefix, _, name = model.partition(":")
    service = SERVICES.get(prefix.casefold())
    if service and not name.strip():
        raise Usage(f"Name a model after the service, as in --model {prefix.casefold()}:NAME.")
    if not service and not settings.base_url:
        raise Usage(f"I don't know where the model {model!r} is. --model takes {FORMS}.")
    endpoint = replace(service, name=name.strip()) if service else Endpoint("", model, llama=None)
    if settings.base_url:
        # A service's own key goes only to its own address.
        endpoint = replace(endpoint, base_url=_checked(settings.base_url), key_variable=Endpoint.key_variable)
    elif endpoint.key_variable == "OPENAI_API_KEY":
        endpoint = replace(endpoint, base_url=_openai_address() or endpoint.base_url)
    if endpoint.key_variable == Endpoint.key_variable:
        key = settings.api_key.strip() if settings.api_key and settings.base_url else ""
    elif not (key := os.environ.get(endpoint.key_variable, "").strip()):
        raise Problem(f"{model} needs a key. Set {endpoint.key_variable}, or choose another --model.")
    if not (key.isascii() and key.isprintable()):
        raise Usage(f"{endpoint.key_variable} holds characters that a key can't have. Copy it again.")
    return replace(endpoint, key=key or NO_KEY)


def _openai_address() -> str:
    """People point other tools at other services with OpenAI's variables. The key is then not OpenAI's."""
    address = os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/")
    if address and not _OPENAI_ADDRESS.fullmatch(address):
        raise Usage(
            "OPENAI_BASE_URL names another service, so OPENAI_API_KEY may be that one's key. For OpenAI, unset "
            "OPENAI_BASE_URL. For the other, use --base-url and SOLO_OCEAN_API_KEY."
        )
    return address


def _checked(url: str) -> str:
    # These come first, because every other message quotes the address.
    if re.search(r"^(?:\w+://)?[^/]*@", url):
        raise Usage("Keep keys out of --base-url. Set SOLO_OCEAN_API_KEY instead.")
    if "?" in url or "#" in url:
        raise Usage("--base-url takes an address with no ? or # part. For a key, set SOLO_OCEAN_API_KEY.")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in url
        (parts.hostname or "").encode("idna")
    except ValueError:
        usable = False
    if not (usable and url.isprintable()):
        raise Usage(f"--base-url must look like http://localhost:8000/v1, not {url!r}.")
    return url.rstrip("/").removesuffix("/chat/completions")
