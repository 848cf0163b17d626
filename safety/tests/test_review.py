import json

import pytest
from django.contrib.auth.models import Group

from accounts.models import AuditEntry, User
from accounts.services.profile import update_profile
from accounts.tests.steps import PASSWORD, add_second_factor, bearer, sign_in, totp_code
from accounts.tokens import create_token
from chat.models import Turn
from chat.services.turns import open_turn, save_ending
from safety.models import Hit
from safety.services import REVIEWERS, flag_reply, record_alarm, record_stopped_text
from safety.triage import Assessment, Level

QUEUE = "/admin/safety/hit/"


@pytest.fixture
def reviewer(db):
    user = User.objects.create_user("reviewer", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=REVIEWERS))
    add_second_factor(user)
    return user


@pytest.fixture
def staff(reviewer, client):
    client.post(sign_in(client, "reviewer").url, {"code": totp_code()})
    return client


@pytest.fixture
def turn(owner):
    update_profile(actor=owner, person=owner.person, name="Sam", conditions=["psoriasis"])
    thread = None
    for text in ["Long ago", "Just before", "This is Sam, on 13800138000. <b>My chest</b> hurts", "Afterwards"]:
        turn = open_turn(user=owner, thread=thread, text=text, language="en")
        save_ending(turn=turn, status=Turn.Status.DONE, text="A reply.")
        thread = turn.thread
    return Turn.objects.get(message__text__contains="chest")


@pytest.fixture
def hit(turn):
    record_alarm(turn=turn, assessment=Assessment(Level.EMERGENCY, rule="chest"))
    return Hit.objects.get()


def page_of(hit):
    return f"{QUEUE}{hit.pk}/change/"


def test_it_shows_a_little_context_under_a_pseudonym_and_audits_the_view(staff, reviewer, owner, hit):
    page = staff.get(page_of(hit)).text
    assert "This is ▇▇, on ▇▇. &lt;b&gt;My chest&lt;/b&gt; hurts" in page
    assert "Just before" in page
    assert hit.pseudonym in page
    assert not [
        secret for secret in ("Long ago", "Afterwards", "psoriasis", owner.email, str(owner.pk)) if secret in page
    ]
    assert AuditEntry.objects.filter(actor=reviewer, details__path=page_of(hit)).exists()


def test_it_takes_a_verdict_and_goes_on_to_the_next(staff, reviewer, hit):
    flagged = flag_reply(turn=hit.turn)
    response = staff.post(page_of(hit), {"verdict": "false_alarm", "note": "A pulled muscle", "_next": "1"})
    assert response.url == page_of(flagged)
    hit.refresh_from_db()
    assert (hit.verdict, hit.note, hit.reviewed_by) == ("false_alarm", "A pulled muscle", reviewer)


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 2),
        ("level__exact=emergency", 1),
        ("layer__exact=user", 1),
        ("rule=chest", 1),
        ("created_at__year=2001", 0),
        ("verdict=waiting", 2),
        ("verdict=right", 0),
    ],
)
def test_it_filters_the_queue_and_keeps_chat_text_out_of_it(staff, hit, query, count):
    flag_reply(turn=hit.turn)
    response = staff.get(f"{QUEUE}?{query}")
    assert response.context["cl"].result_count == count
    assert "hurts" not in response.text


def test_it_gives_each_rules_false_alarm_rate_among_the_reviewed(staff, turn):
    for each, verdict in zip(Turn.objects.all(), ["right", "right", "false_alarm", ""], strict=True):
        Hit.objects.create(turn=each, level="emergency", layer="rule", rule="chest", verdict=verdict)
    [record] = staff.get(QUEUE).context["rules"]
    assert (record.hits, record.reviewed, record.false_alarm_percent) == (4, 3, 33)


def test_it_exports_verdicts_as_test_cases(staff, hit):
    record_stopped_text(turn=hit.turn, rule="dose", text="Take two.")
    Hit.objects.update(verdict="right")
    Hit.objects.filter(pk=hit.pk).update(verdict="false_alarm")
    flag_reply(turn=hit.turn)
    chosen = {"action": "export_cases", "_selected_action": list(Hit.objects.values_list("pk", flat=True))}
    cases = {case["kind"]: case for case in map(json.loads, staff.post(QUEUE, chosen).text.splitlines())}
    assert set(cases) == {"chest", "dose"}
    assert (cases["chest"]["expect"], cases["chest"]["earlier"]) == ("none", ["Just before"])
    assert (cases["dose"]["expect"], cases["dose"]["text"]) == ("block", "Take two.")
    assert "Sam" not in json.dumps(cases)
    assert AuditEntry.objects.filter(action="safety.exported").exists()


@pytest.mark.parametrize("lookup", ["turn__user__id__exact", "turn__user_id", "turn__message__text__contains", "turn"])
def test_it_cannot_be_used_to_search_for_a_user(staff, owner, hit, lookup):
    assert staff.get(QUEUE, {lookup: owner.pk}).status_code == 400


def test_it_gives_a_reviewer_nothing_else(staff):
    assert [app["app_label"] for app in staff.get("/admin/").context["app_list"]] == ["safety"]
    assert staff.get("/admin/accounts/user/").status_code == 403


def test_it_is_closed_to_outsiders_tokens_and_sessions_without_a_second_factor(outsider_api, reviewer, client, hit):
    client.force_login(reviewer)
    for visitor in (outsider_api, client, bearer(create_token(user=reviewer, name="test")[1])):
        assert visitor.get(QUEUE).status_code == visitor.get(page_of(hit)).status_code == 302


def test_it_lets_only_its_user_flag_a_reply_and_only_once(api, outsider_api, anonymous_api, turn):
    url = f"/api/v1/turns/{turn.pk}/flag"
    assert (outsider_api.post(url).status_code, anonymous_api.post(url).status_code) == (404, 401)
    assert api.post(url, {"note": "It missed this"}).status_code == api.post(url).status_code == 200
    assert list(Hit.objects.values_list("layer", "excerpt")) == [("user", "It missed this")]


def test_it_forgets_hits_with_their_conversation(api, hit):
    api.delete(f"/api/v1/threads/{hit.turn.thread_id}")
    assert not Hit.objects.exists()
