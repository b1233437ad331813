"""The jobs of this package."""

from corpus_text.scratch import remove_abandoned
from db.log import empty_log
from jobs.removals import write_noted
from jobs.schedule import Lane, job


@job(every=5, lane=Lane.SLOW)
def write_removals() -> bool:
    """For those that could not be written as they were committed."""
    return write_noted()


@job(every=60, lane=Lane.SLOW)
def remove_abandoned_scratch() -> bool:
    """In the lane that reads people's files, since each container has its own temporary folder."""
    remove_abandoned()
    return False


@job(every=10)
def empty_database_log() -> bool:
    """Until this has run, SQLite's files hold what has been erased. If busy, the next turn does."""
    empty_log()
    return False
