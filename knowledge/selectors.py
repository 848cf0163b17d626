from django.http import Http404

from knowledge.models import Topic


def topic_in(key: str, *, language: str) -> Topic:
    """In that language where we have it."""
    versions = {topic.language: topic for topic in Topic.objects.filter(key=key)}
    if not versions:
        raise Http404
    return versions.get(language) or next(iter(versions.values()))
