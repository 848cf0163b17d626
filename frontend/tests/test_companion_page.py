from chat.services.threads import start_thread


def test_it_shows_the_companion_to_a_member_alone(api, anonymous_api):
    assert api.get("/companion").status_code == 200
    assert anonymous_api.get("/companion").url == "/accounts/login/?next=/companion"


def test_it_gives_an_outsider_a_404_for_a_thread(api, outsider_api, owner):
    path = f"/companion/{start_thread(user=owner).pk}"
    assert api.get(path).status_code == 200
    assert outsider_api.get(path).status_code == 404
