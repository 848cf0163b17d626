"""llama.cpp's server, running in threads of this process."""

import os
from pathlib import Path

import psutil
from django.conf import settings

# Read as the library loads. OpenMP's threads otherwise spin while they wait, and starve each other on a busy machine.
os.environ.setdefault("GOMP_SPINCOUNT", "2000")

import xllamacpp  # type: ignore[import-untyped]

_SLOTS = 2  # One for conversations, one for background work.
_ERRORS_ONLY = 1  # Warnings may quote the chat.
# A request that was given up ends only between batches, and a CPU reads slowly.
_CPU_BATCH_TOKENS = 32
_SMOLLM3_TEMPLATE = Path(__file__).with_name("smollm3_chat.jinja")


def memory_bytes() -> int:
    """The machine's memory, or the container's limit if that is lower."""
    limit = Path("/sys/fs/cgroup/memory.max")
    capped = limit.read_text().strip() if limit.exists() else ""
    total = psutil.virtual_memory().total
    return min(total, int(capped)) if capped.isdecimal() else total


def start_server(weights: Path, *, api_key: str) -> xllamacpp.Server:
    """Load the model and listen on a free loopback port. It serves for as long as the result is referenced."""
    params = xllamacpp.CommonParams()
    params.model.path = str(weights)
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [api_key]
    params.ui = params.endpoint_slots = False
    params.verbosity = _ERRORS_ONLY
    params.n_parallel, params.n_ctx = _SLOTS, _SLOTS * settings.LOCAL_CONTEXT_TOKENS
    params.cache_idle_slots = False
    params.cache_ram_mib = memory_bytes() // 16 // 2**20
    params.use_jinja = True
    params.sampling.temp = 0.3
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    if not _has_gpu():  # With one, llama.cpp gives it as many layers as fit.
        params.n_batch = params.n_ubatch = _CPU_BATCH_TOKENS
    with weights.open("rb") as file:
        if b"smollm3" in file.read(256):  # A GGUF file opens with its architecture.
            params.chat_template = _SMOLLM3_TEMPLATE.read_text("utf-8")
    return xllamacpp.Server(params)


def _threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, max(psutil.cpu_count(logical=False) or usable, 2), 8)


def _has_gpu() -> bool:
    return any(device["type"].name.endswith("GPU") for device in xllamacpp.get_device_info())
