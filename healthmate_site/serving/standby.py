"""Becomes a queue's worker when its first task comes: `python -m healthmate_site.serving.standby QUEUE MODULE ...`.

Until then it takes a quarter of a worker's memory.
"""

import runpy
import sys
import time

from redis import Redis, RedisError

from healthmate_site.environment import redis_url

_WAIT_S = 15
_START_S = 30


def wait_for_a_task(queue: str) -> None:
    with Redis.from_url(redis_url(), socket_timeout=2 * _WAIT_S) as redis:
        while True:
            try:
                # The worker's heartbeat, under the name that Django's cache would give it.
                redis.set(f":1:heartbeat:{queue}", 1, ex=3 * _WAIT_S)
                # From the end of the list to the same end, so the task stays where it is.
                if redis.blmove(queue, queue, _WAIT_S, "RIGHT", "RIGHT"):
                    # For callers that would not wait this long on a worker that is merely busy.
                    redis.set(f":1:starting:{queue}", 1, ex=_START_S)
                    return
            except RedisError:
                time.sleep(1)


if __name__ == "__main__":
    wait_for_a_task(sys.argv[1])
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
