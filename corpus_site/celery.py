"""The Celery app and its schedule: `celery -A corpus_site.celery worker` and `... beat`."""

import os
from typing import Any

import django
from celery import Celery, signals
from django.apps import apps
from django.conf import settings
from kombu import Queue

from corpus_site.environment import refuse
from corpus_site.start_up import require_migrated_database

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
if not apps.ready:
    django.setup()
if not settings.REDIS_URL:
    refuse("REDIS_URL", "is not set, and Celery needs it. `corpus serve` runs jobs with no Redis.")

from jobs.collector import spare_loaded_objects
from jobs.schedule import SWEEP_TASK, Lane, all_jobs, message_options
from jobs.sweeps import sweep

app = Celery("corpus")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.task(name=SWEEP_TASK)(sweep)
app.conf.task_queues = [Queue(lane, routing_key=lane) for lane in Lane]
app.conf.task_default_queue = Lane.QUICK
app.conf.beat_schedule = {
    lane: {"task": SWEEP_TASK, "args": [lane], "schedule": 1, "options": message_options(lane)}
    for lane in Lane
}


@signals.setup_logging.connect
def keep_our_logging(**details: Any) -> None:
    """Celery replaces the logging settings unless this signal has a receiver."""


@signals.worker_init.connect
@signals.beat_init.connect
def check_database(**details: Any) -> None:
    require_migrated_database()


@signals.worker_init.connect
def load_jobs(**details: Any) -> None:
    all_jobs()
    spare_loaded_objects()
