"""The jobs of this package."""

from jobs.claims import work_on
from jobs.schedule import Lane, job
from releases.building import build_release
from releases.models import Release
from releases.withdrawal import remove_files, withdraw_release


@job(every=5)
def withdraw_releases() -> bool:
    """Whatever took a text down or restricted it, no release that holds it is forgotten."""
    for release in list(Release.objects.to_withdraw()):
        withdraw_release(release)
    withdrawn = Release.objects.filter(state=Release.State.WITHDRAWN)
    return work_on(withdrawn, lambda rows: remove_files(*rows))


@job(every=2, lane=Lane.SLOW)
def build_releases() -> bool:
    releases = Release.objects.exclude(state=Release.State.WITHDRAWN)
    return work_on(releases, lambda rows: build_release(*rows), is_long=True)
