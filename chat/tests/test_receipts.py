import pytest

from chat.services.receipts import ReceiptKind, register_kind, write_with_receipt


@pytest.fixture
def written():
    return []


@pytest.fixture
def write(owner, turn, written):
    def apply(actor, request):
        written.append(request["word"])
        return request

    kind = ReceiptKind("word", apply=apply, undo=lambda actor, outcome: written.remove(outcome["word"]))
    register_kind(kind)
    return lambda word, **options: write_with_receipt(
        actor=owner, message=turn.message, kind=kind, text=word, request={"word": word}, **options
    )[0]


def test_it_writes_the_same_request_once(write, written):
    assert write("tea") == write("Tea") != write("milk")
    assert written == ["tea", "milk"]


def test_it_waits_for_a_tap_and_then_writes_once(api, write, written):
    receipt = write("tea", needs_tap=True)
    assert written == []
    for _tap in range(2):
        assert api.post(f"/api/v1/receipts/{receipt.pk}/confirm").json()["state"] == "done"
    assert written == ["tea"]
    api.post(f"/api/v1/receipts/{receipt.pk}/undo")
    assert written == []


def test_it_never_carries_out_a_write_that_was_declined(api, write, written):
    receipt = write("tea", needs_tap=True)
    assert api.post(f"/api/v1/receipts/{receipt.pk}/undo").status_code == 200
    assert api.post(f"/api/v1/receipts/{receipt.pk}/confirm").status_code == 409
    assert written == []


@pytest.mark.parametrize("action", ["undo", "confirm"])
def test_it_hides_a_receipt_from_outsiders(outsider_api, anonymous_api, write, action):
    url = f"/api/v1/receipts/{write('tea').pk}/{action}"
    assert (outsider_api.post(url).status_code, anonymous_api.post(url).status_code) == (404, 401)
