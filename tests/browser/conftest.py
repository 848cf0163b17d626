import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.stand_ins import PausingProvider
from tests.browser.visitor import Visitor

PHONE = {"width": 390, "height": 800}
# Chromium logs each refused request and lost socket, which tests bring about on purpose.
EXPECTED_NOISE = ("Failed to load resource: the server responded with a status of 40", "WebSocket connection to")

expect.set_options(timeout=40_000)


# Playwright runs an event loop while it is open, under which Django would refuse other tests their database.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("The browser tests need `chromium` on the PATH.")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def stranger(browser, site):
    """Someone signed out, on a phone. A script error, a missing file or a breach of the CSP fails the test."""
    context = browser.new_context(base_url=site.url, viewport=PHONE, locale="en-GB", timezone_id="Asia/Shanghai")
    page, faults = context.new_page(), []

    def note_error(message):
        expected = message.text.startswith(EXPECTED_NOISE) and "status of 404" not in message.text
        if message.type == "error" and not expected:
            faults.append(message.text)

    page.on("console", note_error)
    page.on("pageerror", faults.append)
    yield Visitor(page)
    context.close()
    assert faults == []


@pytest.fixture
def member(stranger):
    stranger.join()
    return stranger


@pytest.fixture
def model():
    with PausingProvider() as provider:
        yield provider


@pytest.fixture
def me(member, model):
    """A member whom `model` answers."""
    member.api("POST", "/connections", base_url=model.url, model="fake")
    return member
