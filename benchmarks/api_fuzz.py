"""Looks for requests that the API answers with a 500, on a site of its own with the demo account.

    pip install schemathesis
    python -m benchmarks.api_fuzz

Schemathesis generates requests from the OpenAPI schema. Few of those get past validation or name a real row, so a
second pass takes valid requests and spoils one value at a time, and then reads back whatever was accepted.
"""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import httpx2

from benchmarks.running import healthy_site

# The first three take an address to contact, and speech downloads a voice. The last two would end the run's token.
_LEFT_OUT = r"^/api/v1/(connections|channels|push/subscription|voice/speech|auth/logout|tokens/)"
_SETTINGS = {"HEALTHMATE_EMBEDDING_MODEL": "off", "HEALTHMATE_WHISPER_MODEL": "off"}
_REQUESTS = Path(__file__).parent / "cases" / "api_requests.toml"
_ROW = re.compile(r"\{(.+?)\}")
# These can be done only once, so each is taken back before the next try.
_OPPOSITES = {"take": "undo", "snooze": "undo", "stop": "restart", "restart": "stop"}
_ODD_VALUES: tuple[Any, ...] = (
    *(None, True, [], {}, [[None]], {"a": {}}),
    *("", "a\x00", "\ud800", "²", "9" * 5000, "NaN", "1e999", "not-a-uuid"),
    *(0, -1, 2**31, 10**30, 10**400, 1e308, 1e-300, float("nan")),
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "08:00+05:00"),
)


def spoiled(valid: Any) -> Iterator[tuple[str, Any]]:
    """Copies in which one value, at any depth, is an odd one, each with the place and the value."""
    for odd in _ODD_VALUES:
        yield f" = {odd!a:.40}", odd
    if isinstance(valid, dict):
        for name, value in valid.items():
            yield from ((f".{name}{change}", valid | {name: inner}) for change, inner in spoiled(value))
    elif isinstance(valid, list):
        for index, value in enumerate(valid):
            for change, inner in spoiled(value):
                yield f"[{index}]{change}", [*valid[:index], inner, *valid[index + 1 :]]


def send(api: httpx2.Client, method: str, path: str, values: Any) -> httpx2.Response:
    row, _, action = path.rpartition("/")
    if action in _OPPOSITES:
        api.post(f"{row}/{_OPPOSITES[action]}", json={})
    if method != "GET":
        body = json.dumps(values).replace("NEW", secrets.token_hex(4))
        return api.request(method, path, content=body, headers={"Content-Type": "application/json"})
    query = urlencode(values if isinstance(values, dict) else {}, errors="surrogatepass")
    return api.get(f"{path}?{query}")


def spoil_valid_requests(api: httpx2.Client) -> int:
    """Prints each 500, and gives their number."""
    today = str(datetime.now(UTC).date())
    statuses = Counter[int]()

    def attempt(method: str, path: str, values: Any, *, label: str) -> None:
        response = send(api, method, path, values)
        # A turn that fails on the worker is a 503.
        status = 500 if response.status_code == 503 and response.json()["code"] == "internal" else response.status_code
        statuses[status] += 1
        if status == 500:
            print(f"500: {label}", flush=True)

    for call, valid in tomllib.loads(_REQUESTS.read_text("utf-8").replace("TODAY", today)).items():
        method, route = call.split()
        path = _ROW.sub(lambda rows: str(api.get(rows[1]).json()["results"][0]["id"]), route)
        if (unspoiled := send(api, method, path, valid)).is_error:
            print(f"Unspoiled, {call} is refused: {unspoiled.json()['detail']}", flush=True)
        for change, values in spoiled(valid):
            attempt(method, path, values, label=f"{call} body{change}")
    for path, operations in api.get("schema?format=json").json()["paths"].items():
        if "get" in operations and "{" not in path and not re.match(_LEFT_OUT, path):
            attempt("GET", path.removeprefix("/api/v1/"), {}, label=f"GET {path}, afterwards")
    print(f"{statuses.total()} spoiled requests and reads, by status: {dict(sorted(statuses.items()))}")
    return statuses[500]


def run_schemathesis(api: httpx2.Client, *, examples: int, seed: int, folder: str) -> int:
    command = [
        *("schemathesis", "run", f"{api.base_url}schema?format=json"),
        *("--header", f"Authorization: {api.headers['Authorization']}", "--exclude-path-regex", _LEFT_OUT),
        *("--checks", "not_a_server_error", "--phases", "examples,coverage,fuzzing", "--continue-on-failure"),
        *("--max-examples", str(examples), "--seed", str(seed), "--no-shrink", "--max-redirects", "0"),
        *("--suppress-health-check", "all", "--warnings", "off", "--request-timeout", "120"),
    ]
    # A 503 is an answer: a part such as speech is switched off.
    Path(folder, "schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "3xx", "4xx", "503"]\n'
    )
    return subprocess.run(command, cwd=folder, env=os.environ | {"NO_PROXY": "127.0.0.1"}).returncode


def demo_client(data_dir: str, port: int) -> httpx2.Client:
    variables = os.environ | {"HEALTHMATE_DATA_DIR": data_dir, "HEALTHMATE_ENV_FILE": os.devnull, **_SETTINGS}
    command = [sys.executable, "-P", "-m", "healthmate_site", "demo", "--timezone", "UTC"]
    printed = subprocess.run(command, env=variables, capture_output=True, text=True, check=True).stdout
    [(username, password)] = re.findall(r" as (\S+), with the password (\S+)", printed)
    # A server closes the connection after a 500.
    options = {"Connection": "close"}
    api = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1/", headers=options, timeout=120, trust_env=False)
    token = api.post("auth/login", json={"username": username, "password": password}).json()["token"]
    api.headers["Authorization"] = f"Bearer {token}"
    return api


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["schemathesis", "spoiled"])
    parser.add_argument("--examples", type=int, default=25, help="random requests for each operation")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--port", type=int, default=8331)
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as folder, healthy_site(f"{folder}/data", options.port, **_SETTINGS):
        if options.only != "schemathesis":
            with closing(demo_client(f"{folder}/data", options.port)) as api:
                failures += spoil_valid_requests(api)
        if options.only != "spoiled":
            with closing(demo_client(f"{folder}/data", options.port)) as api:
                failures += run_schemathesis(api, examples=options.examples, seed=options.seed, folder=folder)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
