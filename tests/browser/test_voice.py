import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from voice.recordings import SAMPLE_RATE, as_floats, decode
from voice.tests.sounds import encode, tone

# "My pulse is 72 this morning", synthesised with Piper's voice en_US-ljspeech-medium.
SENTENCE = Path(__file__).parent / "data" / "pulse.ogg"

KEEP_TRACK = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
const keep = (stream) => (([self.track] = stream.getTracks()), stream);
navigator.mediaDevices.getUserMedia = (wish) => open(wish).then(keep);
"""
SPEAK_UNTIL_STOPPED = """
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { start.call(Object.assign(this, { loop: true })); };
"""
# The real track stays muted, whatever the page sets from now on.
FALL_SILENT = "void Object.defineProperty(track, 'enabled', { value: false, writable: true })"
SET_SECURE = "(value) => void Object.defineProperty(self, 'isSecureContext', { value, configurable: true })"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone hears one sentence in a humming room, over and over, so a slow page misses nothing."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("The browser tests need `chromium` on the PATH.")
    with SENTENCE.open("rb") as file:
        sound = np.pad(as_floats(decode(file)), (SAMPLE_RATE // 2, 2 * SAMPLE_RATE))
    recording = tmp_path_factory.mktemp("microphone") / "pulse.wav"
    recording.write_bytes(encode(sound + np.random.default_rng(0).normal(0, 0.003, len(sound)), rate=SAMPLE_RATE))
    flags = ["--disable-background-networking", "--disable-component-update", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*flags, f"--use-file-for-fake-audio-capture={recording}"]
        )


def test_it_talks_hands_free_without_hearing_itself(me):
    page = me.page
    # The worker starts while the page loads, and is spared loading Piper.
    me.api("PATCH", "/voice/settings", engine="browser")
    me.api("POST", "/voice/status")
    page.route("**/voice/speech", lambda route: route.fulfill(body=encode(tone(0.2)), content_type="audio/wav"))
    page.add_init_script(KEEP_TRACK + SPEAK_UNTIL_STOPPED)
    me.open_chat()

    page.evaluate(SET_SECURE, False)
    me.button("Tap to talk").click()
    expect(page.get_by_role("alert")).to_contain_text("HTTPS")
    page.evaluate(SET_SECURE, True)
    me.button("Tap to talk").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone is not allowed")

    page.context.grant_permissions(["microphone"])
    # The model may be downloaded first.
    with page.expect_request("**/voice/speech", timeout=180_000) as speaking:
        me.button("Talk hands-free").click()
    # A busy machine drops bits of live sound, so whole sentences are left to the tests of the recogniser.
    expect(me.said).to_contain_text(re.compile("pulse|72|morning", re.IGNORECASE))
    expect(me.replies).to_contain_text(speaking.value.post_data_json["text"].replace("*", ""))
    expect(me.face).to_have_attribute("data-state", "speaking")
    assert page.evaluate("track.enabled") is False

    page.evaluate(FALL_SILENT)
    page.get_by_role("button", name="Tap to interrupt").click()
    expect(me.face).to_have_attribute("data-state", "listening")
    assert page.evaluate("track.enabled") is True
    page.get_by_role("button", name="Listening").click()
    expect(page.get_by_text("I heard nothing")).to_be_visible()
    expect(me.face).to_have_attribute("data-state", "listening")

    me.button("End hands-free").click()
    assert page.evaluate("track.readyState") == "ended"
    expect(me.said).to_have_count(1)
