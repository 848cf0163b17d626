"""The state of the model that listens. The worker keeps it in the cache, where it lapses if the worker dies."""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.db.models import TextChoices
from django.utils.translation import gettext as _

from voice.loading import IDLE_S

_KEY = "speech-model-status"
_LIFETIME_S = 300


class State(TextChoices):
    IDLE = "idle"
    DOWNLOADING = "downloading"
    LOADING = "loading"
    READY = "ready"
    FAILED = "failed"
    OFF = "off"


@dataclass(frozen=True)
class Status:
    state: str
    progress: float | None = None

    @property
    def detail(self) -> str:
        sentences: dict[str, str] = {
            State.IDLE: _("The speech model loads when someone first speaks."),
            State.DOWNLOADING: _(
                "Downloading the speech model, just this once: %(percent)d%%. You can type meanwhile."
            ),
            State.LOADING: _("Getting ready to listen."),
            State.READY: _("Ready to listen."),
            State.FAILED: _(
                "The speech model could not be loaded, so please type for now. "
                "Whoever runs this site can check the network, HF_ENDPOINT and HEALTHMATE_WHISPER_MODEL."
            ),
            State.OFF: _("Listening is turned off on this site. Please type instead."),
        }
        return sentences[self.state] % {"percent": (self.progress or 0) * 100}


def current_status() -> Status:
    if settings.WHISPER_MODEL.lower() == "off":
        return Status(State.OFF)
    return Status(*cache.get(_KEY) or [State.IDLE.value])


def report(state: State, progress: float | None = None, *, lifetime_s: float = _LIFETIME_S) -> None:
    cache.set(_KEY, (state.value, progress), timeout=IDLE_S if state == State.READY else lifetime_s)
