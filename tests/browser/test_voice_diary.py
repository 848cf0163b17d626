import pytest
from playwright.sync_api import expect

from voice.diary.selectors import can_measure


@pytest.mark.skipif(not can_measure(), reason="Needs the extra `voice`.")
def test_it_gives_and_withdraws_consent(member):
    member.page.goto("/trends/voice")
    switch = member.page.get_by_role("switch")
    switch.click()
    expect(member.page.get_by_text("No recording has been measured yet")).to_be_visible()

    switch.click()
    member.button("Cancel").click()
    expect(switch).to_be_checked()
    switch.click()
    member.button("Turn off and delete").click()
    expect(switch).not_to_be_checked()
    assert not member.api("GET", "/voice/diary")["enabled"]
