import pytest

from healthmate_site.serving.heartbeat import record_heartbeat

pytestmark = pytest.mark.django_db


def test_it_tells_anyone_the_state_of_each_part_and_nothing_else(client):
    record_heartbeat("turns")
    response = client.get("/health")
    assert response.status_code == 200
    assert response.json() == {
        "status": "ok",
        "database": "ok",
        "redis": "ok",
        "worker": "ok",
        "local_model": "off",
        "embeddings": "off",
        "speech": "idle",
    }
    assert "no-store" in response["Cache-Control"]


def test_it_is_503_without_a_worker(client):
    response = client.get("/health")
    assert response.status_code == 503
    assert (response.json()["worker"], response.json()["database"]) == ("down", "ok")


def test_it_is_503_without_redis(client, settings, tmp_path):
    record_heartbeat("turns")
    settings.REDIS_URL = f"unix://{tmp_path}/absent.sock"
    response = client.get("/health")
    assert response.status_code == 503
    assert response.json()["redis"] == "down"
