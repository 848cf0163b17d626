import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from voice.tests.sounds import RATE, encode, speech, tone

KEEP_TRACK = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
const keep = (stream) => (([self.track] = stream.getTracks()), stream);
navigator.mediaDevices.getUserMedia = (wish) => open(wish).then(keep);
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone hears one sentence in a humming room, each time that it is opened."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("The browser tests need `chromium` on the PATH.")
    sound = np.concatenate([np.zeros(RATE), speech("My pulse is 72.") / 2, np.zeros(3 * RATE)])
    recording = tmp_path_factory.mktemp("microphone") / "pulse.wav"
    recording.write_bytes(encode(sound + np.random.default_rng(0).normal(0, 0.003, len(sound))))
    flags = ["--disable-background-networking", "--disable-component-update", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*flags, f"--use-file-for-fake-audio-capture={recording}%noloop"]
        )


def test_it_talks_hands_free_without_hearing_itself(member):
    me, page, spoken = member, member.page, []
    # The tone outlasts the test, so only a tap can end it.
    long_tone = encode(tone(300, rate=8000), rate=8000)

    def speak(route):
        spoken.append(route.request.post_data_json["text"])
        route.fulfill(body=long_tone, content_type="audio/wav")

    page.route("**/voice/speech", speak)
    page.add_init_script(KEEP_TRACK)
    me.open_chat()
    me.button("Tap to talk").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone is not allowed")

    page.context.grant_permissions(["microphone"])
    me.button("Talk hands-free").click()
    expect(page.locator(".receipt")).to_contain_text("72", timeout=180_000)  # The model may be downloaded first.
    expect(me.face).to_have_attribute("data-state", "speaking")
    assert "72" in " ".join(spoken)
    assert page.evaluate("track.enabled") is False

    page.get_by_role("button", name="Tap to interrupt").click()
    expect(me.face).to_have_attribute("data-state", "listening")
    page.get_by_role("button", name="Listening").click()
    expect(page.get_by_text("I heard nothing")).to_be_visible()
    expect(me.face).to_have_attribute("data-state", "listening")

    me.button("End hands-free").click()
    assert page.evaluate("track.readyState") == "ended"
    expect(me.said).to_have_count(1)

    page.evaluate("Object.defineProperty(self, 'isSecureContext', { value: false })")
    me.button("Tap to talk").click()
    expect(page.get_by_role("alert")).to_contain_text("HTTPS")
