from datetime import timedelta

import pytest


@pytest.fixture
def log(api, owner):
    """Stores a reading through the API, `days_ago` at `clock` on the owner's own clock, and gives the answer."""

    def post(metric, value, days_ago=1, clock="08:00", **fields):
        at = {"at": f"{owner.person.today() - timedelta(days=days_ago)}T{clock}"} if days_ago is not None else {}
        if metric == "blood_pressure":
            halves = zip(("bp_systolic", "bp_diastolic"), value, strict=True)
            body = [{"metric": half, "value": number, **at, **fields} for half, number in halves]
        else:
            body = {"metric": metric, "value": value, **at, **fields}
        response = api.post("/api/v1/readings", body)
        assert response.status_code == 201, response.json()
        return response.json()

    return post


@pytest.fixture
def get(api):
    def fetch(route, **query):
        response = api.get(f"/api/v1/{route}", {name.rstrip("_"): value for name, value in query.items()})
        assert response.status_code == 200, response.json()
        return response.json()

    return fetch


@pytest.fixture
def choose(api, owner):
    def patch(**profile):
        assert api.patch("/api/v1/profile", profile).status_code == 200
        owner.person.refresh_from_db()

    return patch
