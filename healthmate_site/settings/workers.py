"""Celery: queues and the periodic sweeps."""

from celery.schedules import crontab

from healthmate_site.environment import redis_url

CELERY_BROKER_URL = redis_url().replace("unix://", "redis+socket://").replace("?db=", "?virtual_host=")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# A request must not wait for a broker that is down; a sweep picks up what could not be sent.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "max_retries": 0, "priority_steps": [0, 1, 2, 3]}
CELERY_IMPORTS = ["healthmate_site.serving.heartbeat"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "background"
CELERY_TASK_ROUTES = {
    "agent.tasks.run_turn_task": {"queue": "turns"},
    # These workers have the embedding model in memory already.
    "archives.tasks.embed_task": {"queue": "turns"},
    "knowledge.tasks.embed_library_task": {"queue": "turns"},
    "care.tasks.deliveries.send_due_task": {"queue": "alerts"},
    "care.tasks.carer_alerts.alert_carers_task": {"queue": "alerts"},
    "voice.*": {"queue": "voice"},
}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

CELERY_BEAT_SCHEDULE = {
    "index-memory": {"task": "archives.tasks.index_task", "schedule": 10, "options": {"expires": 10}},
    "write-journal": {"task": "archives.tasks.journal_task", "schedule": 60, "options": {"expires": 60}},
    "run-imports": {"task": "records.imports.tasks.run_imports_task", "schedule": 60, "options": {"expires": 60}},
    "send-nudges": {"task": "agent.tasks.send_nudges_task", "schedule": 30, "options": {"expires": 30}},
    "embed-library": {"task": "knowledge.tasks.embed_library_task", "schedule": 15, "options": {"expires": 15}},
    "update-library": {"task": "knowledge.tasks.update_library_task", "schedule": crontab("17", "3", day_of_month="2")},
    "expire-lab-drafts": {"task": "records.labs.tasks.expire_drafts_task", "schedule": 600},
    "tend-search-cache": {"task": "knowledge.tasks.tend_search_cache_task", "schedule": 3600},
    "clear-expired-sessions": {"task": "accounts.tasks.clear_expired_sessions_task", "schedule": 24 * 3600},
    "sweep-reminders": {
        "task": "care.tasks.sweep.sweep_reminders_task",
        "schedule": 5,
        "options": {"queue": "alerts", "expires": 5},
    },
    "alert-carers": {"task": "care.tasks.carer_alerts.alert_carers_task", "schedule": 60, "options": {"expires": 60}},
    "send-due-deliveries": {"task": "care.tasks.deliveries.send_due_task", "schedule": 5},
    "end-abandoned-turns": {
        "task": "chat.tasks.end_abandoned_turns_task",
        "schedule": 10,
        "options": {"queue": "alerts", "expires": 10},
    },
}
