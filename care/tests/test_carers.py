from datetime import timedelta

import pytest

from accounts.models import Alert
from care.services.carer_alerts import alert_carers
from chat.models import Turn
from chat.services.turns import open_turn

A = "/api/v1"
DAILY = {"name": "Metformin", "schedule": {"repeat": "daily", "times": ["08:00"]}}

pytestmark = pytest.mark.usefixtures("wall_clock")


def told(user):
    return list(user.notifications.order_by("at").values_list("text", flat=True))


def alerts_for(user):
    alert_carers()
    alert_carers()
    return told(user)


def pressure(api, systolic, diastolic, **more):
    halves = {"bp_systolic": systolic, "bp_diastolic": diastolic}
    rows = [{"metric": metric, "value": value, **more} for metric, value in halves.items()]
    assert api.post(f"{A}/readings", rows).status_code == 201


def test_it_reminds_each_manager_of_someone_with_no_account(
    wall_clock, api, owner, outsider, outsider_api, mum, share_with
):
    outsider_api.patch(f"{A}/profile", {"language": "zh"})
    share = share_with(outsider, "manage", person=mum, name="妈妈")
    api.post(f"{A}/medicines?person={mum.pk}", DAILY)
    wall_clock.sweep_at("2027-03-10 08:00")
    assert told(owner) == ["[Mum] Time for: Metformin"]
    assert told(outsider)[0].startswith("【妈妈】")
    assert owner.notifications.get().link == f"/today?person={mum.pk}"

    api.patch(f"{A}/shares/{share.pk}", {"role": "view"})
    wall_clock.sweep_at("2027-03-10 08:30")
    assert len(told(owner)) == 2
    assert told(outsider) == []


def test_it_sends_a_persons_own_reminders_to_nobody_else(wall_clock, owner, outsider, outsider_api, share_with):
    share_with(outsider, "manage")
    outsider_api.post(f"{A}/medicines?person={owner.person.pk}", DAILY)
    wall_clock.sweep_at("2027-03-10 08:00")
    assert (told(owner), told(outsider)) == (["Time for: Metformin"], [])


def test_it_tells_of_a_missed_dose_once_and_only_if_it_is_still_open(wall_clock, api, outsider, share_with):
    share = share_with(outsider, alerts=[Alert.MISSED_DOSE])
    api.post(f"{A}/medicines", DAILY)
    wall_clock.run_until("2027-03-10 08:30")
    assert alerts_for(outsider) == []
    wall_clock.sweep_at("2027-03-10 09:01")
    assert alerts_for(outsider) == ["Sam may have missed a dose. Due today 08:00, and not marked as taken: Metformin"]

    wall_clock.sweep_at("2027-03-11 08:00")
    api.post(f"{A}/doses/{api.get(f'{A}/doses').json()['results'][0]['id']}/take")
    wall_clock.sweep_at("2027-03-11 09:30")
    assert len(alerts_for(outsider)) == 1
    api.delete(f"{A}/shares/{share.pk}")
    assert told(outsider) == ["Sam's record is no longer shared with you, so you will get no alerts about them."]


def test_it_tells_of_a_dangerous_reading_by_its_value_alone(wall_clock, api, outsider, share_with):
    share_with(outsider, alerts=[Alert.DANGEROUS_READING])
    pressure(api, 135, 85, note="crushing chest pain")
    pressure(api, 210, 130, at=(wall_clock.now - timedelta(days=2)).isoformat())
    assert alerts_for(outsider) == []
    pressure(api, 205, 125, note="after a row with my son")
    (text,) = alerts_for(outsider)
    assert "Sam has a reading that needs attention: Blood pressure 205/125" in text
    assert "row" not in text
    assert "205" not in outsider.notifications.get().discreet_text


def test_it_tells_of_an_emergency_once_and_only_with_consent(wall_clock, api, owner, outsider, share_with):
    def emergency(moment):
        wall_clock.set(moment)
        open_turn(user=owner, thread=None, text="I took all my pills", language="en", mode=Turn.Mode.SAFETY)

    share = share_with(outsider, "manage", alerts=[Alert.MISSED_DOSE])
    emergency("2027-03-10 07:00")
    pressure(api, 205, 125)
    assert alerts_for(outsider) == []
    api.patch(f"{A}/shares/{share.pk}", {"alerts": Alert.values})
    assert alerts_for(outsider) == []

    emergency("2027-03-10 08:00")
    emergency("2027-03-10 08:10")
    assert alerts_for(outsider) == [
        "Sam was given emergency advice in chat, today 08:00. Please get in touch with them now."
    ]
    wall_clock.set("2027-03-10 20:35")
    assert len(alerts_for(outsider)) == 1
