from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
from django.db import connection
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.checkins.drift import has_drifted
from agent.checkins.messages import WORDS
from agent.checkins.sweep import nudge_next_user
from agent.checkins.timetable import around, is_quiet, next_due, slots_of
from archives.services.indexing import index_messages
from archives.tests.steps import bring_in, memories
from care.models import Nudge, NudgeSettings, Routine
from care.tests.test_plans import log
from safety.output import check_text

SETTINGS = "/api/v1/nudges/settings"
EVERYTHING = dict.fromkeys(Nudge.Kind.values, True)


def due_at(user):
    return NudgeSettings.objects.get(user=user).due_at


def sweep(now):
    while nudge_next_user(now=now):
        pass


def live(user, *, slots):
    """Sweeps as each of the next slots comes due."""
    for _slot in range(slots):
        sweep(due_at(user))
    return list(user.nudges.order_by("at"))


def switch_on(api, **changes):
    response = api.patch(SETTINGS, changes)
    assert response.status_code == 200, response.json()
    return response.json()


def test_it_leaves_a_new_account_alone_at_first_and_then_only_greets(owner, api):
    api.patch("/api/v1/profile", {"timezone": "Asia/Shanghai"})
    assert due_at(owner) > timezone.now() + timedelta(hours=11)
    greetings = live(owner, slots=3)
    assert [(nudge.kind, nudge.at.astimezone(ZoneInfo("Asia/Shanghai")).hour) for nudge in greetings] == [
        ("morning", 8)
    ] * 3
    assert len({nudge.notification.text for nudge in greetings}) == 3


def test_it_keeps_to_switches_quiet_hours_the_cap_and_the_routine(owner, api):
    times = switch_on(api, **EVERYTHING, quiet_from="9pm", quiet_until="08:30", daily_cap=3)["times"]
    assert (times["morning"], times["bedtime"], times["stand_up"]) == (["08:30"], [], ["15:00"])
    switch_on(api, morning=False, concern=False, drift=False, stand_up=False)
    api.patch("/api/v1/routine", {"lunch": "11:30"})
    assert [(nudge.kind, nudge.at.time()) for nudge in live(owner, slots=2)] == [("lunch", time(11, 30))] * 2
    switch_on(api, daily_cap=0)
    assert due_at(owner) is None
    assert api.patch(SETTINGS, {"daily_cap": 9}).status_code == 400


def test_it_replays_nothing_after_downtime(owner, api):
    switch_on(api, **EVERYTHING)
    back = (due_at(owner) + timedelta(days=3)).replace(hour=17)
    sweep(back)
    assert not owner.notifications.exists()
    assert due_at(owner) > back


def test_it_greets_once_a_day_across_a_change_of_zone(owner, api):
    switch_on(api, morning=True)
    (greeting,) = live(owner, slots=1)
    api.patch("/api/v1/profile", {"timezone": "America/New_York"})
    NudgeSettings.objects.update(due_at=greeting.at)
    sweep(datetime.combine(greeting.date, time(8), ZoneInfo("America/New_York")))
    assert owner.notifications.count() == 1


def test_it_sends_once_with_several_workers(transactional_db, owner, outsider, api, outsider_api):
    for client in (api, outsider_api):
        switch_on(client, morning=True)
    now = due_at(outsider)

    def work(_worker):
        sweep(now)
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert (owner.notifications.count(), outsider.notifications.count()) == (1, 1)


def test_it_backs_off_while_ignored_and_returns_when_answered(owner, api):
    switch_on(api, morning=True)
    sent = live(owner, slots=17)
    assert [(nudge.date - sent[0].date).days for nudge in sent] == [0, 1, 2, 4, 8, 16]
    api.post(f"/api/v1/nudges/{sent[-1].pk}/open")
    assert len(live(owner, slots=2)) == len(sent) + 2


def test_it_asks_once_after_a_concern_and_forgets_the_question_with_it(owner, api):
    bring_in(api, "I have a cough", days_ago=2)
    index_messages(user=owner)
    switch_on(api, morning=False)
    (question,) = live(owner, slots=2)
    assert "cough" in question.notification.text
    api.delete(f"/api/v1/memories/{memories(api)[0]['id']}")
    assert not owner.notifications.exists()


def test_it_notes_a_drift_once(owner, api):
    log(owner, "resting_heart_rate", [60, 62, 61] * 10 + [72, 74, 73] * 3)
    switch_on(api, morning=False)
    (note,) = live(owner, slots=3)
    assert "73 bpm" in note.notification.text
    assert "61 bpm" in note.notification.text


def test_it_sees_drift_in_a_shift_and_hardly_ever_in_noise():
    weeks = np.random.default_rng(1).normal(130, 7, (300, 63))
    weeks[:, -1] += 50
    assert sum(has_drifted(days[:56], days[56:], least=10) for days in weeks) <= 2
    assert sum(has_drifted(days[:56], days[56:] + 25, least=10) for days in weeks) >= 280


def test_it_continues_in_a_thread_whose_opening_the_model_sees(say, owner, api, outsider_api, provider):
    switch_on(api, morning=True)
    (nudge,) = live(owner, slots=1)
    link = nudge.notification.link
    assert outsider_api.get(link).status_code == 404
    assert outsider_api.post(f"/api/v1/nudges/{nudge.pk}/open").status_code == 404
    thread = api.post(f"/api/v1/nudges/{nudge.pk}/open").json()["id"]
    assert api.get(link).url == f"/chat/{thread}"
    say("A bit of a restless night", thread=thread)
    _system, _cue, opening, _reply = provider.requests[0]["messages"]
    assert (opening["role"], opening["content"]) == ("assistant", nudge.notification.text)


def test_it_answers_a_short_reply_with_no_model(say, owner, api):
    switch_on(api, morning=True)
    thread = api.post(f"/api/v1/nudges/{live(owner, slots=1)[0].pk}/open").json()["id"]
    assert "sorry" in say("Not so good today", thread=thread)["reply"]


def test_it_says_nothing_that_the_output_check_would_stop():
    for language, words in WORDS.items():
        lines = [line for lines in words.values() if isinstance(lines, list) for line in lines]
        assert [line for line in lines if check_text(line, language=language).stops] == []


clocks = st.builds(time, st.integers(0, 23), st.sampled_from([0, 15, 30]))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    zone=st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe", "America/Santiago"]).map(
        ZoneInfo
    ),
    change=st.sampled_from([(3, 8), (3, 29), (4, 5), (9, 6), (10, 4), (10, 25), (11, 1)]),
    routine=st.builds(Routine, breakfast=clocks, lunch=clocks, bedtime=clocks),
    quiet=st.tuples(clocks, clocks),
    cap=st.integers(1, 5),
)
def test_it_comes_to_each_slot_once_a_day_when_the_clocks_change(zone, change, routine, quiet, cap):
    chosen = NudgeSettings(**EVERYTHING, quiet_from=quiet[0], quiet_until=quiet[1], daily_cap=cap)
    slots, day, reached = slots_of(chosen, routine), datetime(2026, *change, tzinfo=UTC), []
    now = day - timedelta(days=3)
    while (now := next_due(slots, zone, after=now)) and now < day + timedelta(days=3):
        reached += [(date, slot.name) for at, date, slot in around(slots, zone, now=now) if at == now]
    for offset in (-1, 0, 1):
        date = day.date() + timedelta(days=offset)
        assert sorted(name for on, name in reached if on == date) == sorted(slot.name for slot in slots)
    assert len(slots) <= cap
    assert not any(is_quiet(chosen, slot.clock) for slot in slots)


def test_it_returns_a_goodnight_with_no_model(say):
    assert [say(text)["mode"] for text in ("Thanks, good night!", "谢谢，晚安")] == ["direct", "direct"]
