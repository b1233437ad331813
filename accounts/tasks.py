"""The jobs of this package."""

from django.contrib.sessions.models import Session
from django.utils.timezone import now

from accounts.models import ResetRequest
from accounts.passwords import send_reset
from jobs.claims import work_on
from jobs.schedule import Lane, job

SESSIONS_PER_BATCH = 500


@job(every=2, lane=Lane.SLOW)
def send_resets() -> bool:
    return work_on(ResetRequest.objects.select_related("user"), lambda rows: send_reset(*rows))


@job(every=3600, lane=Lane.SLOW)
def clear_sessions() -> bool:
    expired = Session.objects.filter(expire_date__lt=now()).values_list("pk", flat=True)
    keys = list(expired[:SESSIONS_PER_BATCH])
    Session.objects.filter(pk__in=keys).delete()
    return len(keys) == SESSIONS_PER_BATCH
