"""SQLite's write-ahead log, which holds old copies of the pages that have changed."""

from django.db import connection


def empty_log() -> bool:
    """Return False if a reader or a writer is in the way. It waits for neither."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(
            "PRAGMA busy_timeout = 0"
        )  # Writers would queue behind a waiting checkpoint.
        try:
            is_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")
    return not is_busy
