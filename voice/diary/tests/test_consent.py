import sys

import pytest

from accounts.models import AuditEntry
from voice.diary.models import Diary, Recording
from voice.diary.selectors import can_measure
from voice.diary.services import add_recording
from voice.diary.tests.steps import DIARY, change_voice
from voice.diary.tests.voices import speech, vowel
from voice.signals import speech_heard

needs_praat = pytest.mark.skipif(not can_measure(), reason="Needs the extra `voice`.")


def hear(user, samples):
    speech_heard.send(None, user_id=user.pk, samples=samples, text="Good morning", language="en")


@needs_praat
def test_it_measures_only_between_consent_and_its_withdrawal(owner, api):
    clip = speech(phrases=(5, 5), hertz=150)
    hear(owner, clip)
    assert not Recording.objects.exists()

    assert api.patch(DIARY, {"enabled": True}).json()["enabled"]
    hear(owner, clip)
    hear(owner, vowel(1))
    diary = api.get(DIARY).json()
    assert [point["text"] for point in diary["voices"][0]["features"][0]["points"]] == ["150 Hz"]
    assert [clip["reason"] for clip in diary["left_out"]] == ["short"]

    assert api.patch(DIARY, {"enabled": False}).json()["voices"] == []
    assert not Recording.objects.exists()
    actions = AuditEntry.objects.filter(action__startswith="voice_diary").values_list("action", flat=True)
    assert list(actions) == ["voice_diary.consent_withdrawn", "voice_diary.consent_given"]


@needs_praat
def test_it_drops_a_clip_that_was_being_measured_when_consent_was_withdrawn(owner, api):
    api.patch(DIARY, {"enabled": True})
    in_flight = Diary.objects.get()
    for enabled in (False, True):
        api.patch(DIARY, {"enabled": enabled})
        add_recording(diary=in_flight, samples=vowel(1), language="en")
    assert not Recording.objects.exists()


def test_it_says_when_praat_is_missing_and_still_lets_consent_be_withdrawn(owner, api, monkeypatch):
    change_voice(owner)
    monkeypatch.setitem(sys.modules, "parselmouth", None)
    hear(owner, vowel(1))
    assert api.get(DIARY).json()["left_out"] == []
    diary = api.patch(DIARY, {"enabled": False}).json()
    assert (diary["available"], diary["enabled"]) == (False, False)
    assert "not available" in diary["summary"]
    assert api.patch(DIARY, {"enabled": True}).status_code == 400


def test_it_shows_a_diary_to_nobody_else(owner, outsider_api, anonymous_api):
    change_voice(owner)
    assert outsider_api.get(DIARY, {"person": owner.person.pk}).json()["voices"] == []
    outsider_api.patch(f"{DIARY}?person={owner.person.pk}", {"enabled": False})
    assert Recording.objects.exists()
    assert anonymous_api.get(DIARY).status_code == 401
    assert anonymous_api.get("/trends/voice").status_code == 302
