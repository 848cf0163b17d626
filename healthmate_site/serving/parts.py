"""The processes that make up a running site. docker-compose.yml runs the same ones in containers."""

from dataclasses import replace

from healthmate_site.serving.supervisor import Part

PREPARE = Part("preparation", ("healthmate_site", "prepare"), may_finish=True)
# It finishes at once when the site has a provider or the local model is off.
LOCAL_MODEL = Part("local model", ("healthmate_site", "serve_local_model"), may_finish=True)
EMBEDDING_MODEL = Part(
    "embedding model", ("healthmate_site", "fetch_embedding_model", "--keep-trying"), may_finish=True, niceness=10
)


def site_parts(*, host: str, port: int) -> list[Part]:
    return [
        Part("web server", ("healthmate_site.serving.web", host, str(port))),
        # One interpreter keeps few connections busy, and each one opened in a burst costs as much CPU as a turn.
        replace(_worker("turns", threads=100), defaults={"HEALTHMATE_DB_POOL_SIZE": "6"}),
        # Alerts have a process apart from background jobs, so that none of those can hold one up.
        _worker("alerts", "--include=healthmate_site.serving.beat", threads=16),
        _on_standby("voice", _worker("voice", threads=4)),
        _worker("background", threads=8, niceness=10),
    ]


def _worker(queue: str, *options: str, threads: int, niceness: int = 0) -> Part:
    command = (
        *("celery", "--app=healthmate_site.celery", "worker", f"--queues={queue}", f"--hostname={queue}@%h"),
        *("--pool=threads", f"--concurrency={threads}", "--without-gossip", "--without-mingle", "--without-heartbeat"),
        *options,
    )
    return Part(f"{queue} worker", command, quiet=True, niceness=niceness)


def _on_standby(queue: str, worker: Part) -> Part:
    return replace(worker, command=("healthmate_site.serving.standby", queue, *worker.command))
