"""The Celery app and its schedule: `celery -A corpus_site.celery worker` and `... beat`."""

import os

import django
from celery import Celery
from django.apps import apps
from kombu import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
if not apps.ready:
    django.setup()

from jobs.schedule import Job, Lane, all_jobs

app = Celery("corpus")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.conf.task_queues = [Queue(lane, routing_key=lane) for lane in Lane]
app.conf.task_default_queue = Lane.QUICK
app.conf.beat_schedule = {
    job.name: {"task": job.name, "schedule": job.every, "options": job.message_options}
    for job in all_jobs()
}


def _as_task(job: Job) -> None:
    @app.task(name=job.name)
    def run() -> bool:
        return job()


for _job in all_jobs():
    _as_task(_job)
