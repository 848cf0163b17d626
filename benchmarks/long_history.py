"""How much slower a turn and each page are for someone with ten times the usual history.

python -m benchmarks.long_history [--model-server PATH]

The usual history is six months: 1,080 readings and 1,000 messages. A page's time is that of the API calls that fill it.
"""

import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2

from benchmarks.chatting import messages, open_socket, paced_model, read_options, site_ms
from benchmarks.people import fill_account
from benchmarks.running import healthy_site, sign_up, wait_until_idle

_USUAL_DAYS, _USUAL_MESSAGES = 180, 1000
_TODAY = datetime.now(UTC).date()
_MONTH = f"metric=blood_pressure&from={_TODAY - timedelta(days=29)}"
_PAGES = {
    "Chat": ["/threads"],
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


async def _model_turns_ms(api: httpx2.Client, port: int) -> list[float]:
    socket, texts = await open_socket(port, api.headers["Authorization"]), messages()
    return [await site_ms(socket, next(texts)) for _ in range(9)]


def _medians(api: httpx2.Client, port: int) -> dict[str, float]:
    samples = {name: [_calls_ms(api, paths) for _ in range(21)] for name, paths in _PAGES.items()}
    samples["A direct turn"] = [_direct_turn_ms(api) for _ in range(21)]
    samples["A model's first sentence"] = asyncio.run(_model_turns_ms(api, port))
    return {name: statistics.median(times) for name, times in samples.items()}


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
        _medians(usual, options.port)  # Code loads on first use.
        wait_until_idle(site)
        usual_ms = _medians(usual, options.port)
        wait_until_idle(site)
        for name, long_ms in _medians(long, options.port).items():
            print(f"{name}: {usual_ms[name]:.0f} ms, and {long_ms:.0f} ms: {long_ms / usual_ms[name]:.2f} times")


if __name__ == "__main__":
    main()
