"""A sweep gives each job of a lane its turn. It is the Celery task, and what `serve` loops on."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils.timezone import now

from corpus_text.limits import MAX_FILE_SECONDS
from jobs.models import Pulse
from jobs.schedule import Job, Lane, all_jobs

logger = logging.getLogger(__name__)

_started_at = now()


def sweep(lane: str, woken: str = "") -> bool:
    """Run the woken job and each whose time has come. Return whether more may be waiting.

    Every message serves the whole lane, so no job's messages can crowd out another's.
    """
    more = False
    for job in [*all_jobs(), *_PULSES]:
        if job.lane == lane and (job.name == woken or job.next_turn <= time.monotonic()):
            more |= _take_turn(job)
    return more


def _take_turn(job: Job) -> bool:
    started, more = time.monotonic(), False
    try:
        more = job()
    except Exception:
        logger.exception("%s failed", job.name, extra={"fields": {"job": job.name}})
        close_old_connections()  # The database may have restarted.
    job.next_turn = 0 if more else started + job.every
    if (seconds := round(time.monotonic() - started, 1)) >= 1:
        fields = {"job": job.name, "seconds": seconds}
        logger.info("%(job)s ran for %(seconds)s s", fields, extra={"fields": fields})
    return more


def _pulse(lane: Lane) -> Job:
    def record_pulse() -> bool:
        Pulse.objects.bulk_create(
            [Pulse(lane, now())], update_conflicts=True, unique_fields=["pk"], update_fields=["at"]
        )
        return False

    return Job(record_pulse, settings.LEASE_SECONDS / 4, lane)


_PULSES = [_pulse(lane) for lane in Lane]


def stalled_lanes() -> list[Lane]:
    """Return the lanes that have not swept for longer than their work can explain.

    A long backlog is no stall. Workers that start with this process have time to come up.
    """
    pulses = dict(Pulse.objects.values_list("lane", "at"))

    def is_stalled(lane: Lane) -> bool:
        seconds = 2 * settings.LEASE_SECONDS
        if lane != Lane.QUICK and lane in pulses:
            seconds += MAX_FILE_SECONDS
        return now() - max(pulses.get(lane, _started_at), _started_at) > timedelta(seconds=seconds)

    return list(filter(is_stalled, Lane))
