from decimal import Decimal

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from redis import Redis
from rest_framework.test import APIClient

from accounts.models import Person, Share, User
from accounts.services.family import add_person
from archives.export.tables import LEFT_OUT
from chat.events import EventWriter, events_so_far, was_asked_to_stop
from chat.models import Turn
from chat.services.turns import end_turn
from records.metrics import Metric
from records.services.readings import NewReading, record_readings

DELETE, PASSWORD = "/api/v1/account/delete", {"password": "correct horse battery"}


def every_row():
    return {
        model._meta.label: list(model._base_manager.values()) for model in apps.get_models(include_auto_created=True)
    }


def test_it_leaves_no_row_file_session_or_event(api, full, uploads, django_capture_on_commit_callbacks):
    APIClient().force_login(full)
    turn = full.turns.get()
    EventWriter.start(turn)
    cache.set(f"question:{turn.message_id}", "asked")
    cache.set(f"care-talk:{turn.thread_id}", "said")
    cache.set("somebody-elses", "kept")
    sites = {label for label, reason in LEFT_OUT.items() if "the site's" in reason} - {"admin.LogEntry"}
    sites.add("auth.Group_permissions")
    # So that a new model is proved too, the account must have a row in it.
    unused = {label for label, rows in every_row().items() if not rows} - sites
    assert unused == {"accounts.User_groups", "accounts.User_user_permissions"}
    assert len(list(uploads.glob("*/*"))) == 4

    with django_capture_on_commit_callbacks(execute=True):
        assert api.post(DELETE, PASSWORD).status_code == 204

    left = {label: rows for label, rows in every_row().items() if rows and label not in sites}
    (entry,) = left.pop("accounts.AuditEntry")
    assert (left, entry["action"], entry["actor_id"], entry["details"]) == ({}, "account.deleted", None, {})
    assert list(uploads.glob("*/*")) == []
    with Redis.from_url(settings.REDIS_URL) as redis:
        keys = str(redis.keys())
    assert [pk for pk in (full.pk, turn.pk, turn.message_id, turn.thread_id) if str(pk) in keys] == []
    assert cache.get("somebody-elses") == "kept"
    assert api.get("/api/v1/profile").status_code == 401


def test_it_leaves_no_event_of_a_reply_that_was_being_written(api, full):
    full.turns.update(status=Turn.Status.RUNNING)
    turn = full.turns.select_related("thread").get()
    events = EventWriter.start(turn)
    api.post(DELETE, PASSWORD)
    assert was_asked_to_stop(turn.pk)

    events.emit({"type": "delta", "text": "Your pressure"})
    end_turn(turn=turn, events=events, status=Turn.Status.STOPPED, text="Your pressure")
    assert (events_so_far(turn.pk), was_asked_to_stop(turn.pk)) == ([], False)


def test_it_keeps_the_records_of_others_and_of_those_with_another_carer(api, owner, outsider):
    Share.objects.create(person=outsider.person, carer=owner, role="manage", name="Wife")
    dad, mum = (add_person(actor=owner, name=name, relation="other").person for name in ("Dad", "Auntie Mei"))
    Share.objects.create(person=dad, carer=outsider, role="view")
    for person in (outsider.person, dad):
        reading = NewReading(metric=Metric.WEIGHT, value=Decimal(70), at=person.now())
        record_readings(actor=owner, person=person, readings=[reading])
    warning = api.get("/settings/data").text.partition("Only you look after")[2].partition("</section>")[0]
    assert (mum.name in warning, "Dad" in warning) == (True, False)

    api.post(DELETE, PASSWORD)
    assert set(Person.objects.all()) == {outsider.person, dad}
    assert [person.readings.get().recorded_by for person in (outsider.person, dad)] == [None, None]
    assert str(owner.pk) not in str(every_row())


def test_it_needs_the_password_and_limits_guesses(api, owner):
    answers = [api.post(DELETE, {"password": "wrong"}).status_code for _guess in range(11)]
    assert answers == [400] * 10 + [429]
    assert User.objects.filter(pk=owner.pk).exists()


def test_it_tells_a_carer_that_the_alerts_end(api, owner, outsider, outsider_api):
    Share.objects.create(person=owner.person, carer=outsider, role="view", name="Sam")
    assert api.post(DELETE, PASSWORD).status_code == 204
    (notice,) = outsider_api.get("/api/v1/notifications").json()["results"]
    assert notice["text"] == "Sam's record is no longer shared with you, so you will get no alerts about them."
    assert str(owner.pk) not in str(every_row())
