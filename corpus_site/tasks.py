"""The jobs of this package."""

from corpus_site.demo import release_samples
from jobs.schedule import Lane, job
from web.receipts import clear_old_receipts


@job(every=5, lane=Lane.SLOW)
def release_demo() -> bool:
    """Unless a demo waits, it looks seldom: `set_up --demo` can add one to a running site."""
    release_demo.every = 5 if release_samples() else 3600
    return False


@job(every=600, lane=Lane.SLOW)
def clear_receipts() -> bool:
    return clear_old_receipts()
