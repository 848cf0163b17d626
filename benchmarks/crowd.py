"""The whole product under bursts of chats, beside the bare paced model in the same run.

python -m benchmarks.crowd [--model-server PATH]

Each chat is a different user on a socket, who has a profile, a month of readings and earlier conversations.
"""

import asyncio
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.chatting import bare_ms, messages, open_socket, p95, paced_model, read_options, site_ms
from benchmarks.people import fill_account
from benchmarks.running import cpu_s, healthy_site, sign_up, wait_until_idle

_ROUNDS_BY_BURST = {1: 24, 20: 4, 100: 2}
_IDLE_SOCKETS = 1000
# For spare database connections to close.
_REST_S = 45


def _print_memory(when: str, site: psutil.Process) -> None:
    sizes = []
    for process in (site, *site.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info())
    rss, pss = sum(size.rss for size in sizes) / 1e6, sum(size.pss for size in sizes) / 1e6
    print(f"Idle memory {when}: {pss:,.0f} MB with shared pages counted once (PSS), {rss:,.0f} MB as summed RSS")


async def _bursts(
    site: psutil.Process, model_url: str, sockets: Sequence[ClientConnection], texts: Iterator[str], *, rounds: int
) -> str:
    bare: list[float] = []
    ours: list[float] = []
    for _ in range(rounds):
        bare += await asyncio.gather(*(bare_ms(model_url, next(texts)) for _socket in sockets))
    cpu_before = cpu_s(site)
    for _ in range(rounds):
        ours += await asyncio.gather(*(site_ms(socket, next(texts)) for socket in sockets))
    await asyncio.to_thread(wait_until_idle, site, quiet_s=2)
    cpu_ms = 1000 * (cpu_s(site) - cpu_before) / len(ours)
    return (
        f"first sentence p95 {p95(ours):,.0f} ms, bare {p95(bare):.0f} ms: {p95(ours) / p95(bare):.2f} times; "
        f"{cpu_ms:.0f} ms of CPU a turn, with all background and idle work"
    )


async def _measure(site: psutil.Process, model_url: str, port: int, tokens: Sequence[str]) -> None:
    sockets, texts = [await open_socket(port, token) for token in tokens], messages()
    await _bursts(site, model_url, sockets[:12], texts, rounds=1)  # Rules compile on first use.
    for size, rounds in _ROUNDS_BY_BURST.items():
        print(f"{size} at once:", await _bursts(site, model_url, sockets[:size], texts, rounds=rounds), flush=True)
    idle = [await open_socket(port, tokens[number % len(tokens)]) for number in range(_IDLE_SOCKETS)]
    outcome = await _bursts(site, model_url, sockets[:1], texts, rounds=_ROUNDS_BY_BURST[1])
    print(f"1 beside {len(idle):,} idle sockets:", outcome, flush=True)
    await asyncio.gather(*(socket.close() for socket in (*sockets, *idle)))


def main() -> None:
    options = read_options(__doc__)
    with (
        tempfile.TemporaryDirectory() as data_dir,
        paced_model(options.model_server) as model_url,
        healthy_site(data_dir, options.port, HEALTHMATE_LLM_BASE_URL=model_url, HEALTHMATE_LLM_MODEL="paced") as site,
    ):
        wait_until_idle(site)
        _print_memory("after the first start", site)
        tokens = []
        for _ in range(max(_ROUNDS_BY_BURST)):
            with sign_up(options.port) as api:
                fill_account(api, days=30, messages=10)
                tokens.append(api.headers["Authorization"])
        wait_until_idle(site)
        asyncio.run(_measure(site, model_url, options.port, tokens))
        time.sleep(_REST_S)
        _print_memory("after the bursts", site)


if __name__ == "__main__":
    main()
