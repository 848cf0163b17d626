import pytest


@pytest.fixture
def _cache_down(db, settings, tmp_path):
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": f"unix://{tmp_path}/gone"}}


@pytest.mark.usefixtures("_cache_down")
def test_it_signs_people_in_and_still_throttles_guessing_with_redis_down(anonymous_api, owner):
    def sign_in(email, password):
        return anonymous_api.post("/api/v1/auth/login", {"email": email, "password": password}).status_code

    assert sign_in(owner.email, "correct horse battery") == 200
    assert [sign_in("forgetful@example.com", "wrong") for _ in range(6)] == [401] * 5 + [429]
