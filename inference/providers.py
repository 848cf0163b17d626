"""The kinds of provider, and what to suggest for each."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Provider(TextChoices):
    OPENAI = "openai", "OpenAI"
    DEEPSEEK = "deepseek", "DeepSeek"
    QWEN = "qwen", _("Qwen (Alibaba Cloud)")
    OLLAMA = "ollama", "Ollama"
    OTHER = "other", _("Another compatible service")


_REGION_NAMES = {
    "default": _("Default"),
    "beijing": _("Beijing"),
    "singapore": _("Singapore"),
    "virginia": _("Virginia"),
    "hongkong": _("Hong Kong"),
}
_HINTS = {
    Provider.OPENAI: _("Create an API key at platform.openai.com. A ChatGPT subscription does not include one."),
    Provider.DEEPSEEK: _("Create an API key at platform.deepseek.com."),
    Provider.QWEN: _("A key works in one region only. If your workspace has its own address, enter that instead."),
    Provider.OLLAMA: _(
        "The administrator must allow this address. “localhost” means the computer that runs HealthMate, "
        "and inside Docker it means the container."
    ),
    Provider.OTHER: _("Any service with an OpenAI-compatible API. The address usually ends in /v1."),
}


@dataclass(frozen=True)
class Region:
    id: str
    base_url: str

    @property
    def name(self) -> str:
        return str(_REGION_NAMES.get(self.id, self.id))


@dataclass(frozen=True)
class Preset:
    provider: Provider
    model: str
    context_tokens: int
    needs_key: bool
    regions: list[Region]

    @property
    def name(self) -> str:
        return str(self.provider.label)

    @property
    def hint(self) -> str:
        return str(_HINTS[self.provider])

    @property
    def base_url(self) -> str:
        return self.regions[0].base_url if self.regions else ""


PRESETS: dict[str, Preset] = {
    name: Preset(provider=Provider(name), regions=[Region(**region) for region in row.pop("regions")], **row)
    for name, row in tomllib.loads((Path(__file__).parent / "data/providers.toml").read_text("utf-8")).items()
}


def guess_provider(base_url: str) -> Provider:
    """For a provider that nobody named. Gateways and private domains defeat this, so a stated kind always wins."""
    url = urlsplit(base_url)
    if url.hostname == "api.openai.com":
        return Provider.OPENAI
    if url.hostname == "api.deepseek.com":
        return Provider.DEEPSEEK
    if "/compatible-mode/" in url.path:
        return Provider.QWEN
    return Provider.OLLAMA if url.netloc.endswith(":11434") else Provider.OTHER
