import pytest
from prometheus_client.parser import text_string_to_metric_families

from agent.tasks import send_nudges_task
from healthmate_site.serving.heartbeat import record_heartbeat


@pytest.fixture
def staff(outsider):
    outsider.is_staff = True
    outsider.save()
    return outsider


def scrape(client, **headers):
    response = client.get("/metrics", headers={"Accept": "text/plain", **headers})
    assert response.status_code == 200
    families = text_string_to_metric_families(response.text)
    return {
        (one.name.removeprefix("healthmate_"), *one.labels.values()): one.value for f in families for one in f.samples
    }


def test_it_is_closed_to_all_but_staff(anonymous_api, api):
    assert (anonymous_api.get("/metrics").status_code, api.get("/metrics").status_code) == (401, 403)


def test_it_tells_a_staff_token_which_parts_live(staff, anonymous_api):
    login = {"email": staff.email, "password": "correct horse battery"}
    token = anonymous_api.post("/api/v1/auth/login", login).json()["token"]
    anonymous_api.cookies.clear()
    record_heartbeat("alerts")
    found = scrape(anonymous_api, Authorization=f"Bearer {token}")
    assert [found["up", part] for part in ("redis", "alerts", "background", "beat")] == [1, 1, 0, 0]


def test_it_counts_turns_and_tokens_and_names_nobody(say, owner, provider, staff, outsider_api):
    done = ("turn_duration_seconds_count", "", "done")
    before = scrape(outsider_api)
    provider.say("Once.")
    turn = say("Tell me a story about a garden")
    after = scrape(outsider_api)
    assert after[done] - before.get(done, 0) == 1
    assert (after["tokens_today", "prompt"], after["accounts",]) == (10, 2)
    assert not any(private in str(after) for private in (owner.username, str(owner.pk), turn["id"], "garden"))


def test_it_counts_waiting_jobs_of_any_priority(staff, outsider_api):
    for priority in (0, 2):
        send_nudges_task.apply_async(queue="alerts", priority=priority)
    assert scrape(outsider_api)["jobs_waiting", "alerts"] == 2


def test_it_answers_without_redis(staff, outsider_api, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/absent.sock"
    found = scrape(outsider_api)
    assert (found["up", "redis"], found["accounts",]) == (0, 1)
