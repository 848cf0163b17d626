import re
from io import StringIO

from django.core.management import call_command

from accounts.tests.steps import bearer


def test_it_adds_a_fictional_account_each_time_with_its_own_password(anonymous_api):
    logins = []
    for language in ("en", "zh"):
        call_command("demo", language=language, stdout=(printed := StringIO()))
        logins.append(re.search(r"as (\S+), with the password (\S+)", printed.getvalue()).groups())
    assert [name for name, _password in logins] == ["demo", "demo2"]
    assert logins[0][1] != logins[1][1]

    token = anonymous_api.post("/api/v1/auth/login", {"email": "demo2", "password": logins[1][1]}).json()["token"]
    assert "虚构" in bearer(token).get("/api/v1/profile").json()["name"]
    assert len(bearer(token).get("/api/v1/threads").json()["results"]) == 2
