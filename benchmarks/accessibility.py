"""What axe-core finds on every page and dialog, in both languages, light and dark, and what overflows at 320 px.

    npm pack axe-core && tar xzf axe-core-*.tgz
    python -m benchmarks.accessibility package/axe.min.js

It follows the links from the demo account's pages, and presses each button to see whether a dialog opens.
"""

import argparse
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Route, sync_playwright

from benchmarks.running import healthy_site

# Those that no link leads to.
_SIGNED_IN = ("/", "/welcome/1", "/welcome/2", "/welcome/3", "/accounts/logout/", "/accounts/reauthenticate/")
_SIGNED_OUT = ("/accounts/login/", "/accounts/password/reset/done/", "/family/used-up", "/no-such-page")
_MESSAGES = {
    "en": ("BP 150/95", "What was my average weight?", "Help me sleep more", "What is diabetes?", "I can't breathe"),
    "zh": ("血压150/95", "我的平均体重是多少？", "帮我改善睡眠", "什么是糖尿病？", "我喘不上气"),
}
_ID = re.compile(r"[0-9a-f-]{36}|(?<=^/library/).+|(?<==)[^&]+")
_LINKS = """() => [...document.querySelectorAll("a[href]:not([download])")]
  .filter((link) => link.origin === location.origin && !link.pathname.startsWith("/api/"))
  .map((link) => link.pathname + link.search)"""
_UNFOLD = "() => document.querySelectorAll('details').forEach((one) => (one.open = true))"
# Of those that look alike, as in a list, one is enough.
_PRESS_ANOTHER = """() => {
  window.pressed ??= new Set();
  const look = (one) => one.innerText.trim() || one.querySelector("use")?.getAttribute("href");
  const button = [...document.querySelectorAll("button:enabled")].find(
    (one) => one.checkVisibility() && !(one.form && one.type === "submit") && !pressed.has(look(one)));
  if (button) pressed.add(look(button));
  button?.click();
  return button && (button.innerText.trim() || button.ariaLabel || "?");
}"""
_AXE = """async (options) => (await axe.run(document, { resultTypes: ["violations"], ...options })).violations
  .flatMap(({ id, impact, nodes }) => nodes.map(({ target }) => [impact, id, target.join(" ")]))"""
_OVERFLOW = """() => Math.max(...[...document.querySelectorAll("html, main, dialog[open]")]
  .map((one) => one.scrollWidth - one.clientWidth))"""
_FAILING = ("serious", "critical", "overflow")


@dataclass
class Audit:
    axe: str
    views: int = 0
    dialogs: int = 0
    findings: defaultdict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))

    def check(self, page: Page, place: str) -> None:
        self.views += 1
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(self.axe)
        # Only colours differ in the dark.
        schemes: dict[Any, Any] = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}
        for scheme, options in schemes.items():
            page.emulate_media(color_scheme=scheme)
            page.wait_for_timeout(50)
            for impact, rule, target in page.evaluate(_AXE, options):
                self.findings[impact, rule].append(f"{place} ({scheme}): {target}")
        if (excess := page.evaluate(_OVERFLOW)) > 0:
            self.findings["overflow", "320 px"].append(f"{place}: {excess} px")

    def walk(self, page: Page, paths: Iterable[str], *, language: str, follow_links: bool = True) -> None:
        waiting, seen = list(paths), set()
        page.route("**/api/v1/**", _refuse_changes)
        for path in waiting:
            if (shape := _ID.sub("*", path)) in seen:
                continue
            seen.add(shape)
            page.goto(path, wait_until="networkidle")
            if path == "/docs":  # Swagger UI draws long after it has loaded.
                page.wait_for_selector(".opblock")
            page.evaluate(_UNFOLD)
            self.check(page, f"{language} {shape}")
            waiting += page.evaluate(_LINKS) if follow_links else []
            self._open_dialogs(page, f"{language} {shape}")
        page.unroute("**/api/v1/**")

    def _open_dialogs(self, page: Page, place: str) -> None:
        while label := page.evaluate(_PRESS_ANOTHER):
            page.wait_for_timeout(200)
            if page.locator("dialog[open]").count():
                self.dialogs += 1
                self.check(page, f"{place} > {label}")
                page.keyboard.press("Escape")


def _refuse_changes(route: Route) -> None:
    """So that any button can be pressed. A family link has to be made for its dialog to open."""
    is_harmless = route.request.method == "GET" or route.request.url.endswith("/family-links")
    route.continue_() if is_harmless else route.abort()


def _call(page: Page, method: str, path: str, **body: Any) -> Any:
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    return page.request.fetch(f"/api/v1{path}", method=method, data=body or None, headers={"X-CSRFToken": token}).json()


def _sign_in_to_a_demo(page: Page, *, data_dir: str, language: str) -> None:
    command = [sys.executable, "-m", "healthmate_site", "demo", "--language", language]
    variables = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    variables.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull)
    account = re.search(
        r"as (\S+), with the password (\S+)", subprocess.check_output(command, env=variables, text=True)
    )
    assert account is not None
    page.goto("/accounts/login/")
    page.fill("[name=login]", account[1])
    page.fill("[name=password]", account[2])
    page.press("[name=password]", "Enter")
    page.wait_for_selector(".composer textarea")


def _chat(page: Page, language: str) -> str:
    """The path of a thread with a receipt, a figure, a proposal, a source and emergency advice."""
    page.goto("/chat/new")
    for count, message in enumerate(_MESSAGES[language]):
        page.fill(".composer textarea", message)
        page.press(".composer textarea", "Enter")
        page.locator(".reply:not([aria-busy=true])").nth(count).wait_for(timeout=120_000)
    return page.url


def audit_site(audit: Audit, browser: Browser, *, port: int, data_dir: str, language: str) -> None:
    phone: dict[str, Any] = {"viewport": {"width": 320, "height": 700}, "reduced_motion": "reduce", "locale": language}
    phone |= {"base_url": f"http://127.0.0.1:{port}", "service_workers": "block"}
    with browser.new_context(**phone) as own, browser.new_context(**phone) as mothers:
        page, mother = own.new_page(), mothers.new_page()
        _sign_in_to_a_demo(page, data_dir=data_dir, language=language)
        audit.walk(page, [_chat(page, language), *_SIGNED_IN], language=language)

        def link(**terms: str) -> str:
            return "/family/" + str(_call(page, "POST", "/family-links", **terms)["url"]).rpartition("/")[2]

        (cared_for,) = _call(page, "GET", "/people")["results"]
        claim = link(purpose="claim", person=cared_for["id"])
        audit.walk(page, [claim], language=language, follow_links=False)
        audit.walk(mother, [*_SIGNED_OUT, claim], language=language)
        mother.goto(claim)
        mother.fill("[name=username]", f"mother-{language}-{secrets.token_hex(2)}")
        mother.fill("[name=password1]", secrets.token_hex())
        for box in mother.locator("[type=checkbox]").all():
            box.check()
        mother.press("[name=password1]", "Enter")
        mother.wait_for_url("**/today")
        links = [link(purpose="ask", name="Pat"), link(purpose="offer"), link(purpose="reset", person=cared_for["id"])]
        audit.walk(mother, [*links, "/today", "/settings/family"], language=language, follow_links=False)


def report(audit: Audit) -> int:
    """The number of faults that matter."""
    for (impact, rule), places in sorted(audit.findings.items()):
        print(f"{impact}, {rule}: {len(places)}", *places[:12], sep="\n  ")
    faults = sum(len(places) for (impact, _rule), places in audit.findings.items() if impact in _FAILING)
    print(f"{audit.views - audit.dialogs} pages and {audit.dialogs} dialogs: {faults} serious, critical or too wide")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("axe", type=Path, help="the path of axe.min.js")
    parser.add_argument("--port", type=int, default=8329)
    options = parser.parse_args()
    audit = Audit(options.axe.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for language in _MESSAGES:
            audit_site(audit, browser, port=options.port, data_dir=data_dir, language=language)
    sys.exit(bool(report(audit)))


if __name__ == "__main__":
    main()
