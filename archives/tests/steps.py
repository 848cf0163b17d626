from datetime import timedelta

from django.utils import timezone

from archives.tasks import embed_task, index_task


def bring_in(api, *texts, days_ago=0, at=None):
    """Imports a conversation in which the user and the assistant take turns."""
    at = at or timezone.now() - timedelta(days=days_ago)
    messages = [{"role": ("user", "assistant")[n % 2], "text": text, "at": at} for n, text in enumerate(texts)]
    response = api.post("/api/v1/threads/import", {"title": "Earlier", "messages": messages})
    assert response.status_code == 201, response.json()
    return response.json()


def settle():
    """What the workers would do."""
    index_task()
    embed_task()


def memories(api, **filters):
    return api.get("/api/v1/memories", filters).json()["results"]


def remembered(api, **filters):
    return [memory["text"] for memory in memories(api, **filters)]


def recalled(api, q, kind=None, **options):
    hits = api.get("/api/v1/recall", {"q": q, **options}).json()["results"]
    return [hit["text"] for hit in hits if kind in (None, hit["kind"])]


def write_day(api, days_ago=0):
    return api.post("/api/v1/archives", {"date": (timezone.now() - timedelta(days=days_ago)).date()})
