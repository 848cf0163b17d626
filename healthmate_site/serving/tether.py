"""Runs a module as `python -m` does, but only for as long as the supervisor lives.

Standard input is a pipe that the supervisor never writes to. It closes however the supervisor ends.
"""

import gc
import os
import runpy
import signal
import sys
import threading
import warnings


def _die_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_die_with_supervisor, name="tether", daemon=True).start()
    # Celery's advice to use its --uid option is nothing that a user of `serve` could follow.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # By default the collector walks every loaded module's objects again and again, with all threads stopped.
    gc.set_threshold(20_000, 20, 50)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
