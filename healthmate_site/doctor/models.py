"""Whether the models answer, or are on disk."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from healthmate_site.doctor.findings import Finding, fail, ok, warn
from inference import embeddings, local
from inference.endpoints import site_endpoint
from inference.errors import ProviderError
from inference.models import Connection
from inference.probes import try_endpoint


def chat_model() -> Finding:
    """A provider is asked one short question, which costs a few tokens."""
    endpoint = site_endpoint()
    if endpoint is None or endpoint.is_local:
        return _local_model()
    trial = try_endpoint(endpoint)
    if not trial.ok:
        in_admin = Connection.objects.filter(owner=None, is_active=True).exists()
        where = "the site's model in the admin" if in_admin else "the HEALTHMATE_LLM_ settings"
        return fail(f"{endpoint.model}: {ProviderError(trial.code).what_happened} Check {where}.")
    if not trial.calls_tools:
        return warn(f"{endpoint.model} answers, but used no tool: choose a model that can, or it keeps no records.")
    return ok(f"{endpoint.model} answers and calls tools, in {trial.elapsed_ms} ms")


def _local_model() -> Finding:
    if settings.LOCAL_MODEL == "off":
        return warn("None, so the site is in basic mode: set HEALTHMATE_LLM_BASE_URL, or add a model in the admin.")
    status = local.status()
    verdicts: dict[str, Callable[[str], Finding]] = {local.State.READY: ok, local.State.FAILED: fail}
    return verdicts.get(status.state, warn)(status.detail)


def embedding_model() -> Finding:
    return {
        "ready": ok("On disk"),
        "off": ok("Turned off, so search goes by keywords"),
        "preparing": warn("Not on disk yet, so search goes by keywords: a running site downloads it."),
        "unavailable": fail(
            "Missing: check HEALTHMATE_EMBEDDING_MODEL and the network, or set HF_ENDPOINT to a mirror."
        ),
    }[embeddings.status()]


def speech_model() -> Finding:
    name, models = settings.WHISPER_MODEL, settings.CACHE_DIR / "models"
    if any(folder.is_dir() for folder in (Path(name).expanduser(), models / name, models / f"openai/whisper-{name}")):
        return ok("On disk")
    return warn(f"{name} is not on disk: the first recording downloads it, and has to wait.")
