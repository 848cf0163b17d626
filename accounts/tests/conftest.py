import pytest

from accounts.tests.steps import PASSWORD


@pytest.fixture
def log_in(anonymous_api):
    def post(login="owner", password=PASSWORD, **more):
        return anonymous_api.post("/api/v1/auth/login", {"email": login, "password": password, **more})

    return post
