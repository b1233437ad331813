"""The jobs of this package."""

from corpus_site.demo import release_samples
from jobs.schedule import Lane, job


@job(every=5, lane=Lane.SLOW)
def release_demo() -> bool:
    release_samples()
    return False
