from concurrent.futures import ThreadPoolExecutor

from django.core.cache import cache
from redis import Redis

from healthmate_site.serving.heartbeat import is_alive
from healthmate_site.serving.standby import wait_for_a_task
from tests.running_site import wait_for


def test_it_counts_as_alive_and_leaves_the_tasks_in_order(db, settings):
    with Redis.from_url(settings.REDIS_URL) as redis, ThreadPoolExecutor() as threads:
        waiting = threads.submit(wait_for_a_task, "seldom")
        wait_for(lambda: is_alive("seldom"))
        assert not waiting.done()
        redis.lpush("seldom", "first", "second")
        waiting.result(timeout=60)
        assert cache.get("starting:seldom")
        assert redis.rpop("seldom", 3) == [b"first", b"second"]
