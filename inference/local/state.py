"""The local model's state, which its process keeps in a file for the others to read."""

import json
from dataclasses import asdict, dataclass, field, replace

from django.db.models import TextChoices
from django.utils.translation import gettext as _

from inference.local.locks import server_is_alive, state_path

MIN_MEMORY_GB = 8


class State(TextChoices):
    OFF = "off"
    SKIPPED = "skipped"
    DOWNLOADING = "downloading"
    BUILDING = "building"
    STARTING = "starting"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class Record:
    state: str
    model: str = ""
    progress: float | None = None
    size_bytes: int = 0
    reason: str = ""
    base_url: str = ""
    api_key: str = field(default="", repr=False)

    @property
    def detail(self) -> str:
        sentences: dict[str, str] = {
            State.OFF: _("The local model is not running."),
            State.DOWNLOADING: _("Downloading the local model %(model)s (%(size)s GB): %(percent)s%%."),
            State.BUILDING: _("Preparing the local model %(model)s: %(percent)s%%."),
            State.STARTING: _("The local model is starting."),
            State.READY: _("The local model %(model)s is ready."),
            "memory": _(
                "The local model needs %(memory)s GB of memory, and this computer has %(size)s GB. "
                "Add a model provider in Settings instead."
            ),
            "disk": _("The local model needs %(size)s GB of free disk space. Make room, then restart HealthMate."),
            "download": _(
                "The local model could not be downloaded. Check the network or set HF_ENDPOINT to a mirror, "
                "then restart HealthMate: the download will resume."
            ),
            "missing": _("No usable model was found under the name %(model)s. Check HEALTHMATE_LOCAL_MODEL."),
            "load": _("The local model %(model)s could not be started. The server's log has the details."),
            "stopped": _("The local model has stopped. Restart HealthMate to bring it back."),
        }
        return sentences[self.reason or self.state] % {
            "model": self.model,
            "size": f"{self.size_bytes / 1e9:.1f}",
            "percent": int((self.progress or 0) * 100),
            "memory": MIN_MEMORY_GB,
        }


def write_record(record: Record) -> None:
    draft = state_path("state.draft")
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.touch(mode=0o600)  # It holds the server's key.
    draft.write_text(json.dumps(asdict(record)))
    draft.replace(state_path("state.json"))


def read_record() -> Record | None:
    try:
        record = Record(**json.loads(state_path("state.json").read_text()))
    except (FileNotFoundError, ValueError):
        return None
    if record.state in (State.OFF, State.SKIPPED, State.FAILED) or server_is_alive():
        return record
    # Another program may own the dead server's port by now.
    return replace(record, state=State.FAILED, reason="stopped", progress=None, base_url="", api_key="")
