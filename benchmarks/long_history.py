"""How much slower a turn and each page are for someone with ten times the usual history.

python -m benchmarks.long_history [--model-server PATH]

The usual history is six months: 1,080 readings and 1,000 messages. A page's time is that of the API calls that fill it.
"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import httpx2

from benchmarks.chatting import messages, open_socket, paced_model, read_options, site_ms
from benchmarks.people import fill_account
from benchmarks.running import healthy_site, sign_up, wait_until_idle

_USUAL_DAYS, _USUAL_MESSAGES = 180, 1000
_TODAY = datetime.now(UTC).date()
_MONTH = f"metric=blood_pressure&from={_TODAY - timedelta(days=29)}"
_PAGES = {
    "Chat": ["/threads?limit=50"],
    "Today": ["/readings/latest", "/doses", "/plans", "/notifications"],
    "Trends": ["/metrics", "/readings/latest", f"/chart?{_MONTH}", f"/readings?{_MONTH}"],
    "Care": ["/medicines", "/reminders", "/plans"],
    "Journal": [f"/archives?year={_TODAY.year}&month={_TODAY.month}"],
    "Memories": ["/memories"],
}


def _calls_ms(api: httpx2.Client, paths: list[str]) -> float:
    started = time.perf_counter()
    for path in paths:
        api.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def _direct_turn_ms(api: httpx2.Client) -> float:
    started = time.perf_counter()
    api.post("/chat", json={"message": "What was my average pulse last week?"}).raise_for_status()
    return 1000 * (time.perf_counter() - started)


async def _model_turn_ms(api: httpx2.Client, port: int, message: str) -> float:
    async with await open_socket(port, api.headers["Authorization"]) as socket:
        return await site_ms(socket, message)


def _compare(name: str, time_ms: Callable[[httpx2.Client], float], *apis: httpx2.Client, rounds: int) -> None:
    """The two accounts take turns, so that both meet the same state of the machine."""
    samples = [[time_ms(api) for api in apis] for _ in range(rounds)]
    usual_ms, long_ms = map(statistics.median, zip(*samples, strict=True))
    print(f"{name}: {usual_ms:.0f} ms, and {long_ms:.0f} ms: {long_ms / usual_ms:.2f} times")


def _database_mb(data_dir: str) -> float:
    return sum(file.stat().st_size for file in Path(data_dir, "postgres/base").glob("*/*")) / 1e6


def main() -> None:
    options = read_options(__doc__)
    with (
        tempfile.TemporaryDirectory() as data_dir,
        paced_model(options.model_server) as model_url,
        healthy_site(data_dir, options.port, HEALTHMATE_LLM_BASE_URL=model_url, HEALTHMATE_LLM_MODEL="paced") as site,
        sign_up(options.port) as usual,
        sign_up(options.port) as long,
    ):
        fill_account(usual, days=_USUAL_DAYS, messages=_USUAL_MESSAGES)
        wait_until_idle(site)
        size_before = _database_mb(data_dir)
        fill_account(long, days=10 * _USUAL_DAYS, messages=10 * _USUAL_MESSAGES)
        wait_until_idle(site)
        print(f"The long history takes {_database_mb(data_dir) - size_before:.0f} MB of the database.")
        for page, paths in _PAGES.items():
            _compare(page, partial(_calls_ms, paths=paths), usual, long, rounds=41)
        _compare("A direct turn", _direct_turn_ms, usual, long, rounds=21)
        texts = messages()

        def first_sentence_ms(api: httpx2.Client) -> float:
            return asyncio.run(_model_turn_ms(api, options.port, next(texts)))

        _compare("A model's first sentence", first_sentence_ms, usual, long, rounds=9)


if __name__ == "__main__":
    main()
